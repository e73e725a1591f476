// What users stored with a release must open in every later one. Files in test/formats/ are never rewritten.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MIGRATION_NAMES } from "../../edge/node/migrations.ts";
import { fingerprint } from "../../shared/base/hash.ts";
import { wasTrainedOn } from "../../shared/model/trained-on.ts";
import { postKey, textKey } from "../../shared/post/same-post.ts";
import { subjectKey } from "../../shared/post/subjects.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { readModel } from "../../trainer/base/model-file.ts";
import { readCorpus } from "../../trainer/corpus/read.ts";

test("a corpus and a model of format 1 open, and score as they did", async () => {
  const { rows, erasures } = await readCorpus(["test/formats/corpus-1.jsonl"]);
  const model = await readModel("test/formats/model-1.json.gz");
  expect(erasures.map(({ erased }) => erased)).toEqual([subjectKey("blog", "https://gone.example/")]);
  const seen = rows.map((row) => {
    const results = ["psvm", "plr"].map((variant) => score(model, row, variant).logOdds.toFixed(3));
    return [postKey(row), row.label, row.source, wasTrainedOn(model.trainedOn, textKey(row)), ...results].join(" ");
  });
  expect(seen).toMatchInlineSnapshot(`
    [
      "1e67af9c1613f41b ham  true -7.164 -8.103",
      "46f888a6e8450f25 spam moderator false 6.056 6.329",
      "9544d15b6fbf4053   true -6.734 -8.096",
      "72f175c277883893 spam  false 5.091 5.352",
    ]
  `);
});

test("a corpus of format 2 opens, with its histories and erasures", async () => {
  const { rows, erasures } = await readCorpus(["test/formats/corpus-2.jsonl"]);
  const seen = rows.map((row) => [postKey(row), row.label, row.source, row.history?.length].join(" "));
  expect([erasures.length, ...seen]).toMatchInlineSnapshot(`
    [
      2,
      "b563926c7d9cc444 ham moderator 1",
      "841a8f74a896a0b1 spam  2",
      "c5687d4c2841119b spam moderator 1",
      "b40f6b4cb14b9e21 spam site 1",
      "7d199f46caa978fb spam moderator 1",
      "333911d81b6cd35b ham site 1",
      "810f0c56b6dff14f spam moderator 1",
      "5b2929c21feb002e spam moderator 1",
      "101800c6df04afbc  site ",
    ]
  `);
});

test("a model of format 2 opens, and scores posts and passages as it did", async () => {
  const { rows } = await readCorpus(["test/formats/corpus-1.jsonl"]);
  const model = await readModel("test/formats/model-2.json.gz");
  const padded = { content: [rows[0], rows[2], rows[1], rows[0]].map(({ content }) => content).join("\n\n") };
  const seen = [...rows, padded].map((post) => {
    const { verdict, logOdds, reasons } = score(model, post);
    return [verdict, logOdds.toFixed(3), reasons.find(({ code }) => code === "passage")?.probability.toFixed(3)].join(
      " ",
    );
  });
  expect(seen).toMatchInlineSnapshot(`
    [
      "allow -8.792 ",
      "spam 11.550 ",
      "allow -8.405 ",
      "spam 9.969 ",
      "review 0.018 ",
    ]
  `);
});

test("a released migration is not edited", () => {
  const texts = MIGRATION_NAMES.slice(0, 7).map((name) => readFileSync(`edge/migrations/${name}`, "utf8"));
  expect(texts.map((text) => fingerprint(text.replaceAll("\r", "")))).toMatchInlineSnapshot(`
    [
      "d6b605459d42d69c",
      "23e7a53b08687b08",
      "fae633930b5356c5",
      "8c1fc02d5d2074d8",
      "e806e7cdf768f60c",
      "22d80df35b7550a3",
      "df586a967c0b4347",
    ]
  `);
});
