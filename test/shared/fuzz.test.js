import fc from "fast-check";
import { expect, test } from "vitest";
import { loadModel, ModelError } from "../../shared/model/load.ts";
import { contentId } from "../../shared/model/schema.ts";
import { FORMATS } from "../../shared/post/post.ts";
import { inspect, score } from "../../shared/scoring/one-post.ts";
import { AWKWARD_BODIES } from "../support/awkward-bodies.js";
import { modelJson } from "../support/data.js";

import { hostsForRules } from "../support/views.js";

// FUZZ=100 npx vitest run fuzz: a hundred times as many cases, from a new seed.
const effort = Number(process.env.FUZZ ?? 1);
const runs = (count) => ({ numRuns: count * effort, seed: process.env.FUZZ ? undefined : 1 });
const model = loadModel(modelJson());

const FRAGMENTS = [
  ..."<>[]()`*&;#:/.@-+'\"=!\\ \n\t\r01aZ",
  ...[
    "<a href=",
    "</a>",
    "<div hidden>",
    "</div>",
    "<style>",
    "</style>",
    "<!--",
    "-->",
    "<![CDATA[",
    "<script>",
    "<img src=",
    "&#x",
    "&amp",
  ],
  ...[
    "http://",
    "www.",
    ".com",
    "](",
    "]: ",
    "```",
    "[url=",
    "[/url]",
    "[code]",
    "[/code]",
    "090",
    "a b c d ",
    "font-size:0",
    '<b style="',
    "{",
    "}",
    "![",
    "。",
  ],
  ...["あ", "カ", "ｶﾞ", "漢", "○", "ก", "\u0301", "\u200b", "\ud83d", "𠮷", "🍚", "㌀", "ﬃ", "𝐚", "с", "İ", "\0"],
];
const text = fc
  .array(
    fc.oneof({ arbitrary: fc.constantFrom(...FRAGMENTS), weight: 9 }, fc.string({ unit: "binary", maxLength: 3 })),
    { size: "medium" },
  )
  .map((parts) => parts.join(""));

function expectSound(result) {
  expect(Number.isFinite(result.logOdds)).toBe(true);
  expect(result.reasons.every(({ weight = 0, typed = "" }) => Number.isFinite(weight) && typed.isWellFormed())).toBe(
    true,
  );
}

test("any text gives whole tokens and a finite score", () => {
  fc.assert(
    fc.property(
      fc.record(
        { content: text, title: text, authorUrl: text, format: fc.constantFrom(...FORMATS) },
        { requiredKeys: ["content"] },
      ),
      (post) => {
        const { tokens, links: found } = inspect(post);
        expect(tokens.filter((token) => !token.isWellFormed() || !/^[^\s\0]+$/.test(token))).toEqual([]);
        expect(found.filter(({ host }) => !/^[!-~]+$/.test(host))).toEqual([]);
        expectSound(score(model, post));
      },
    ),
    runs(2000),
  );
});

test("any text is taken as CSS, however deep it nests", () => {
  const marks = [
    ..."{}()[];:!@\\\"'.#>,* a0",
    "/*",
    "*/",
    "@media",
    "color:",
    "font:",
    "url(",
    ":is(",
    "constructor",
    "<!--",
  ];
  const css = fc.tuple(fc.array(fc.constantFrom(...marks), { maxLength: 12 }), fc.constantFrom(1, 1, 1, 1, 1, 300));
  fc.assert(
    fc.property(css, ([parts, times]) => {
      const style = parts.join("").repeat(times);
      const content = `<style>${style}</style><b style="${style.replaceAll('"', "&quot;")}">x</b> shown`;
      expect(inspect({ content, format: "html" }).tokens).toContain("shown");
    }),
    runs(500),
  );
});

test.each(Object.keys(AWKWARD_BODIES))("%s scores", (name) =>
  expectSound(score(model, { content: AWKWARD_BODIES[name](200_000) })),
);

test("the last of 50,000 links is still seen", () => {
  const content = Array.from({ length: 50_000 }, (_, i) => `http://h${i}.example `).join("");
  expect(inspect({ content }).links.at(-1).host).toBe("h49999.example");
  expect(hostsForRules({ content })).toHaveLength(50_000);
});

function pathsOf(value, path = []) {
  if (typeof value !== "object" || path.at(-1) === "words") return [path];
  return [path, ...Object.entries(value).flatMap(([key, child]) => pathsOf(child, [...path, key]))];
}

test("a changed model, even under a matching id, is refused or scores soundly", () => {
  const anything = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.double(),
    fc.integer({ min: -1, max: 30 }),
    fc.base64String(),
    fc.constant(undefined),
  );
  fc.assert(
    fc.property(fc.constantFrom(...pathsOf(modelJson()).slice(1)), anything, (path, value) => {
      const file = structuredClone(model.file);
      path.slice(0, -1).reduce((parent, key) => parent[key], file)[path.at(-1)] = value;
      let changed;
      try {
        changed = loadModel({ ...file, id: contentId(file) });
      } catch (error) {
        expect(error).toBeInstanceOf(ModelError);
        return;
      }
      for (const content of ["", "Free bonus 無料 http://a.example"]) expectSound(score(changed, { content }));
    }),
    runs(100),
  );
});
