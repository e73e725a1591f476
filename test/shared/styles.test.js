// Hiddenness against Chromium, on generated pages.

import fc from "fast-check";
import { expect, test } from "vitest";
import { inspect } from "../../shared/scoring/one-post.ts";
import { launchBrowser } from "../support/browser.js";

const KEYWORDS = ["inherit", "initial", "unset", "bogus", ""];
const COLOURS = [
  "white",
  "#FFF",
  "#fefefe",
  "rgb(255 255 255)",
  "hsl(0,0%,100%)",
  "navy",
  "#000080",
  "black",
  "transparent",
  "rgba(9,9,9,0)",
  "#ff000005",
  "currentColor",
];
const VALUES = {
  display: ["none", "block", "inline", "inline-block", "NONE", "n\\6f ne", "flex"],
  visibility: ["hidden", "visible", "collapse"],
  opacity: ["0", "0.0", ".05", "0.3", "1", "0%", "-1"],
  "font-size": ["0", "0px", "1px", "1pt", ".05em", "5%", "14px", "2em", "1rem", "small", "larger", "-1px", "5"],
  font: ["0/0 a", "1px serif", "bold 14px/0 Arial", "italic 700 0 a", "0", "12pt 'Times New Roman', serif", "caption"],
  color: COLOURS,
  "-webkit-text-fill-color": ["transparent", "navy", "currentcolor"],
  "background-color": COLOURS,
  background: [...COLOURS, "linear-gradient(90deg, red, blue)", "no-repeat center white", "none"],
  "-webkit-background-clip": ["text", "border-box"],
  margin: ["0 auto"],
};

const declarations = fc
  .array(
    fc.oneof(
      ...Object.entries(VALUES).map(([property, values]) =>
        fc
          .tuple(
            // An inherited background is a copy of the parent's, which no one uses to hide anything.
            fc.constantFrom(...values, ...values, ...KEYWORDS.slice(property.includes("background") ? 1 : 0)),
            fc.constantFrom(":", " : ", ":/* ; */"),
            fc.constantFrom("", "", "", "", " !important", "! IMPORTANT", "!ie"),
          )
          .map(([value, colon, priority]) => property + colon + value + priority),
      ),
    ),
    { maxLength: 3 },
  )
  .map((list) => list.join(";"));
const element = fc.tuple(
  fc.constantFrom("div", "span", "b"),
  fc.constantFrom("", "", " class=a", ' class="b a"', " id=c", " hidden"),
  declarations,
);
const sheet = fc
  .array(
    fc.tuple(fc.constantFrom(".a", ".b", "#c", "span", "div.a", "div b", "div > .a", "i, .b", ".A"), declarations),
    { maxLength: 3 },
  )
  .map((rules) => `<style>${rules.map(([selector, body]) => `${selector}{${body}}`).join("\n")}</style>`);
const pages = fc
  .tuple(fc.array(element, { minLength: 1, maxLength: 3 }), sheet, fc.boolean())
  .map(([elements, css, isLate]) => {
    const nested = elements.reduceRight(
      (inner, [name, attributes, style]) => `<${name}${attributes} style="${style}">${inner}</${name}>`,
      "needle",
    );
    // The site's own colours are unknown to the filter, so the page sets them.
    const body = `<section style="color:green;background:yellow;font-size:16px">${nested}</section>`;
    return isLate ? body + css : css + body;
  });

/** Runs in the browser. */
function hiddenInBrowser(htmls) {
  const channels = (colour) => [...colour.match(/[\d.]+/g).map(Number), 1].slice(0, 4);
  return htmls.map((html) => {
    document.body.innerHTML = html;
    const inner = [...document.querySelectorAll("section *")].at(-1);
    const own = getComputedStyle(inner);
    // Chromium draws a size that is relative to a keyword at no less than 6px. On a site that sets its own, it does not.
    const isTiny = Number.parseFloat(own.fontSize) < 2 || own.fontSize === "6px";
    if (!inner.checkVisibility({ visibilityProperty: true }) || isTiny) return true;
    const chain = [];
    for (let one = inner; one !== document.body; one = one.parentElement) chain.push(getComputedStyle(one));
    const opacity = chain.reduce((product, style) => product * style.opacity, 1);
    const behind = chain.find((style) => style.backgroundImage !== "none" || channels(style.backgroundColor)[3] > 0);
    if (opacity < 0.1 || behind.backgroundClip === "text") return opacity < 0.1;
    const [ink, paper] = [own.webkitTextFillColor, behind.backgroundColor].map(channels);
    const isPlain = behind.backgroundImage === "none" && paper[3] === 1;
    return ink[3] * opacity < 0.1 || (isPlain && [0, 1, 2].every((i) => Math.abs(ink[i] - paper[i]) <= 8));
  });
}

test("text is hidden just where Chromium's computed styles hide it", async () => {
  const htmls = fc.sample(pages, { numRuns: 3000 * (process.env.FUZZ ?? 1), seed: 1 });
  const browser = await launchBrowser();
  const page = await browser.newPage();
  await page.setContent("<!doctype html><body>");
  const expected = await page.evaluate(hiddenInBrowser, htmls);
  await browser.close();
  const share = expected.filter(Boolean).length / htmls.length;
  expect(Math.min(share, 1 - share)).toBeGreaterThan(0.25);
  const wrong = htmls.filter(
    (content, i) => inspect({ content, format: "html" }).tokens.includes("needle") === expected[i],
  );
  expect(wrong.sort((a, b) => a.length - b.length).slice(0, 5)).toEqual([]);
});
