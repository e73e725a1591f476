// Labels teach the pitch and not its disguise, and blocking needs evidence.
import { expect, test } from "vitest";
import { loadModel } from "../../shared/model/load.ts";
import { countsAsSpam } from "../../shared/scoring/binary-verdict.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { range } from "../../trainer/base/arrays.ts";
import { seededRandom, shuffle } from "../../trainer/base/random.ts";
import { train } from "../../trainer/fit/train.ts";
import { PRESETS } from "../../trainer/prepare/settings.ts";
import { OfflineFilter } from "../../trainer/retrain/offline-filter.ts";
import { modelJson, readLines } from "../support/data.js";

const MODELS = { starter: loadModel(modelJson("dist/starter.json")), "a host's model": loadModel(modelJson()) };
const rowsOf = (name, label) => readLines(`fixtures/${name}.jsonl`).filter((row) => row.label === label);

function taught(model, spam) {
  const filter = new OfflineFilter(model, ["psvm"]);
  for (const [at, post] of spam.entries()) filter.learn({ row: { ...post, label: "spam" }, at });
  return filter;
}

const COPIED = "We walked the north ridge in May, and the second stile has gone, so allow ten more minutes.";
const copies = range(4).map((i) => ({ author: `Deals ${i}`, authorUrl: `https://deals${i}.example`, content: COPIED }));
const PITCH = "Locked out of your account? Our desk gets it back today, see https://unlock-desk.example/go";
const form = (id) => `https://docs.google.com/forms/d/e/${id}/viewform`;
const picture = (id) => `<p>@kai@toots.example @mo@toots.example</p><img src="https://cdn.toots.example/m/${id}.jpg">`;

const DISGUISES = [
  ["the writer of a copied comment", copies, { author: "Maya", content: COPIED }],
  ["that writer, with a site", copies, { author: "Maya", authorUrl: "https://maya.example", content: COPIED }],
  [
    "thanks that an advert in a name has signed",
    range(3).map((i) => ({
      author: `격안 대출 ${i}`,
      authorUrl: `https://loan${i}.example`,
      content: "좋은 글 감사합니다",
    })),
    { author: "민수", content: "좋은 글 감사합니다" },
  ],
  [
    "thanks from a reader with a site",
    [{ author: "seo", authorUrl: "https://rank.example", content: "Great post, thanks for sharing!" }],
    { author: "Jo", authorUrl: "https://joknits.example", content: "Great post, thanks for sharing!" },
  ],
  ["a warning", [{ content: PITCH }], { content: `> ${PITCH}\n\nPlease nobody click that, it is a fraud.` }],
  [
    "another form on the same host",
    ["Win a phone", "Gift cards", "Earn daily", "Get a bonus"].map((text, i) => ({ content: `${text} ${form(i)}` })),
    { content: `Choir rota ${form("rota")}` },
  ],
];

test("nor is the writer of a copied comment spam to an Akismet client", () => {
  const result = taught(MODELS.starter, copies.slice(0, 1)).result({
    authorUrl: "https://maya.example",
    content: COPIED,
  });
  expect([result.probability > 0.5, countsAsSpam(result)]).toEqual([true, false]);
});

test("spam labels on pictures do not block another picture", () => {
  const filter = taught(
    MODELS.starter,
    range(4).map((i) => ({ content: picture(i) })),
  );
  expect([0, "dog"].map((id) => filter.result({ author: "Jo", content: picture(id) }).verdict)).toEqual([
    "spam",
    "review",
  ]);
});

for (const [name, model] of Object.entries(MODELS)) {
  test.each(DISGUISES)(`with ${name}, spam labels do not block %s`, (_, spam, post) => {
    const results = [score(model, post), taught(model, spam).result(post)];
    expect(results.map(({ verdict }) => verdict)).not.toContain("spam");
  });

  test(`with ${name}, labels block what promotes the same thing`, () => {
    expect(taught(model, copies).result({ ...copies[0], content: `${COPIED} Really.` }).verdict).toBe("spam");
    const wave = ["Locked out?", "Lost your login?", "Cannot sign in?"].map((start) => ({
      content: `${start} We restore accounts, see https://unlock-desk.example/go`,
    }));
    const reworded = { content: "Accounts restored within a day by the people at https://unlock-desk.example/help" };
    expect(taught(model, wave).result(reworded).verdict).toBe("spam");
  });
}

test("150 spam labels, with no ham label to push back, block none of the readers that the starter knows", () => {
  const spam = shuffle(rowsOf("en-link-drops", "spam"), seededRandom(1)).slice(0, 150);
  const filter = taught(MODELS.starter, spam);
  expect(rowsOf("en-readers", "ham").filter((post) => filter.result(post).verdict === "spam")).toEqual([]);
});

test("a model whose English is nearly all spam holds English articles, and still blocks Japanese spam", async () => {
  const japanese = ["ja-comments", "ja-ham", "ja-spam", "ja-long"].flatMap((name) =>
    readLines(`fixtures/${name}.jsonl`),
  );
  const rows = [...japanese, ...rowsOf("en-scams", "spam"), ...rowsOf("en-long-life", "spam")];
  const model = loadModel(await train(rows, PRESETS.default));
  const results = (name, label) =>
    rowsOf(name, label)
      .filter(({ content }) => label === "spam" || content.length > 2000)
      .map((post) => score(model, post));
  const above = results("en-long-tech", "ham")
    .concat(results("en-long-life", "ham"))
    .filter(({ logOdds }) => logOdds > model.file.variants.psvm.thresholds.spamAbove);
  expect(above.length).toBeGreaterThan(10);
  expect(above.filter(({ verdict }) => verdict === "spam").length).toBeLessThan(2);
  expect(results("ja-posts", "spam").filter(({ verdict }) => verdict === "spam").length).toBeGreaterThan(10);
});
