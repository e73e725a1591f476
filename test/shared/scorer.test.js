import { expect, test } from "vitest";
import { loadModel } from "../../shared/model/load.ts";
import { Assessment, score } from "../../shared/scorer.ts";
import { readViews } from "../../shared/text/document.ts";
import { seededRandom } from "../../trainer/random.ts";
import { fixture, fixtures, modelJson } from "../support/data.js";

const model = loadModel(modelJson());
const codes = ({ reasons }) => reasons.map(({ code }) => code);
const pitch = "Claim your free casino bonus now! Click here to win cash today: http://lucky-spins.example/join";

test.each(["psvm", "plr"])("%s: the bias and the contributions add up to the log-odds", (variant) => {
  for (const post of fixtures) {
    const { bias, partitions, logOdds } = score(model, post, variant);
    expect(Object.keys(partitions)).toEqual(["words", "topics", "contents", "links", "chars", "surface"]);
    expect(Object.values(partitions).reduce((a, b) => a + b, bias)).toBeCloseTo(logOdds, 9);
  }
});

test.each(["psvm", "plr"])("%s: hidden filler never lowers a score", (variant) => {
  const ham = fixtures.filter(({ label, format }) => label === "ham" && format === "text");
  const wrappers = [
    (text) => `<div style="display:none">${text}</div>`,
    (text) => `<span hidden><b>${text}</b></span>`,
    (text) => `<p style="font-size:0"><a href="https://library.example/">${text}</a></p>`,
  ];
  fixtures.forEach((row, i) => {
    const post = { ...row, format: "html" };
    const filler = wrappers[i % 3](ham[i % ham.length].content.replaceAll("<", " "));
    // What a post already hides may raise its score, and filler may take that rise away again.
    if (readViews(post).length > 1) return;
    const plain = score(model, post, variant).logOdds;
    for (const content of [filler + post.content, post.content + filler]) {
      expect(score(model, { ...post, content }, variant).logOdds, content).toBeGreaterThanOrEqual(plain);
    }
  });
});

test("a hidden pitch raises a score, and the result says so", () => {
  const content = "Thanks, that helped.";
  const hidden = score(model, { content: `${content}<div style="display:none">${pitch}</div>` });
  expect(hidden.logOdds).toBeGreaterThan(score(model, { content }).logOdds + 2);
  expect(codes(hidden)).toContain("hidden");
});

test("reasons name the post's own words and hosts, strongest first", () => {
  const { verdict, reasons } = score(model, { content: pitch.replace("casino", "ᴄᴀꜱɪɴᴏ").replace("bonus", "BONUS") });
  expect(verdict).toBe("spam");
  expect(reasons).toContainEqual({ code: "word", text: "bonus", typed: "BONUS", weight: expect.any(Number) });
  expect(reasons).toContainEqual({ code: "link", host: "lucky-spins.example", weight: expect.any(Number) });
  const weights = reasons.flatMap(({ weight }) => weight ?? []);
  expect(weights).toEqual(weights.toSorted((a, b) => b - a));
});

test("a result does not depend on what was scored in between", () => {
  const assessment = new Assessment(model, { content: pitch });
  score(model, fixture("ja-ham-001"));
  expect(assessment.result("plr")).toEqual(score(model, { content: pitch }, "plr"));
});

test("a pitch deep inside a long article is still read, and the result says that it was read in part", () => {
  const article = fixtures
    .filter(({ id, format }) => id.startsWith("en-ham") && format === "text")
    .map(({ content }) => content.replace(/\S+\.example\S*/g, ""))
    .join(" ");
  const plain = score(model, { content: `${article} ${article}` });
  const pitched = score(model, { content: `${article} ${pitch} ${article}` });
  expect(pitched.reasons).toContainEqual({ code: "partial", partitions: ["chars", "surface"] });
  expect(pitched.partitions.chars).toBeGreaterThan(plain.partitions.chars);
  expect(codes(score(model, { content: pitch }))).not.toContain("partial");
});

test("a script that the model has not seen is never blocked", () => {
  const eager = modelJson();
  const harsh = {
    ...model,
    file: { ...eager, variants: { psvm: { ...eager.variants.psvm, constant: 50 }, plr: eager.variants.plr } },
  };
  const result = score(harsh, { content: "Сегодня мы ходили в лес за грибами, 2 часа: http://les.example" });
  expect(result.probability).toBeGreaterThan(0.99);
  expect([result.verdict, result.reasons[0].code]).toEqual(["review", "unfamiliar"]);
});

test("padding spam with gibberish does not make it unfamiliar", () => {
  const random = seededRandom(1);
  const word = (base) =>
    Array.from({ length: 7 }, () => String.fromCharCode(base + Math.floor(26 * random()))).join("");
  for (const base of [0x61, 0x430, 0x10d0]) {
    const padding = Array.from({ length: 300 }, () => word(base)).join(" ");
    expect(codes(score(model, { content: `${pitch} ${padding}` }))).not.toContain("unfamiliar");
  }
});
