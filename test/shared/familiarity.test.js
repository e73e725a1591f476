import { expect, test } from "vitest";
import { loadModel } from "../../shared/model/load.ts";
import { countsAsSpam } from "../../shared/scoring/binary-verdict.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { range } from "../../trainer/base/arrays.ts";
import { readModel } from "../../trainer/base/model-file.ts";
import { seededRandom } from "../../trainer/base/random.ts";
import { train } from "../../trainer/fit/train.ts";
import { PRESETS } from "../../trainer/prepare/settings.ts";
import { fixtures, modelJson } from "../support/data.js";
import { SPAM } from "../support/posts.js";

const model = loadModel(modelJson());
const codes = ({ reasons }) => reasons.map(({ code }) => code);
const random = seededRandom(1);
const gibberish = (base, words) =>
  range(words)
    .map(() => String.fromCharCode(...range(7).map(() => base + Math.floor(26 * random()))))
    .join(" ");
const [LATIN, CYRILLIC, GEORGIAN] = [0x61, 0x430, 0x10d0];

/** The model, as if it took everything for spam. */
function harsh({ file, ...rest }) {
  return { ...rest, file: { ...file, variants: { ...file.variants, psvm: { ...file.variants.psvm, constant: 50 } } } };
}

test.each([
  ["this format", model],
  ["format 1", await readModel("test/formats/model-1.json.gz")],
])("%s: a script that the model has not seen is never blocked, nor spam to an Akismet client", (_, loaded) => {
  for (const content of ["Сегодня мы ходили в лес за грибами, 2 часа: http://les.example", "Спасибо!"]) {
    const result = score(harsh(loaded), { content });
    expect([result.verdict, codes(result)[0], countsAsSpam(result)]).toEqual(["review", "unfamiliar", false]);
  }
});

test("another language in familiar letters is unfamiliar too", () => {
  const content = "Gestern sind wir mit den Kindern zum Fluss gelaufen und haben dort lange Steine gesammelt.";
  expect(codes(score(model, { content }))).toContain("unfamiliar");
});

test.each([
  "casino bonus",
  "http://lucky-spins.example/join",
  SPAM.content.replaceAll(" ", ` ${"★".repeat(20)} `),
  SPAM.content.replaceAll(" ", " 🎰 123 "),
])("neither shortness nor symbols make a post unfamiliar: %s", (content) => {
  expect(score(harsh(model), { content }).verdict).toBe("spam");
});

test.each([LATIN, CYRILLIC, GEORGIAN])(
  "spam padded with gibberish is still stopped, by its familiar passage",
  (base) => {
    const result = score(model, { content: `${gibberish(base, 150)} ${SPAM.content} ${gibberish(base, 150)}` });
    expect([result.verdict === "allow", countsAsSpam(result), codes(result).includes("unfamiliar")]).toEqual([
      false,
      true,
      false,
    ]);
    expect(result.reasons[0]).toMatchObject({ code: "passage", text: expect.stringContaining("free casino bonus") });
  },
);

test("a script that only spam used is blocked in words that it has seen, and so is unknown text that links where only spam did", async () => {
  const words = gibberish(CYRILLIC, 100).split(" ");
  const text = () =>
    range(12)
      .map(() => words[Math.floor(100 * random())])
      .join(" ");
  const spam = range(200).map((i) => ({
    label: "spam",
    content: `${text()} ${i % 10 ? "" : `http://w${i}.kazino.example`}`,
  }));
  const trained = loadModel(await train([...fixtures, ...spam], PRESETS.default));
  const verdicts = [text(), gibberish(CYRILLIC, 12)].map((content) => score(trained, { content }).verdict);
  expect(verdicts).toEqual(["spam", "review"]);
  const linking = (host) => score(harsh(trained), { content: `${gibberish(GEORGIAN, 12)} http://${host}` }).verdict;
  expect([linking("new.kazino.example"), linking("unknown.example")]).toEqual(["spam", "review"]);
});
