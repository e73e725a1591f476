// What users stored with a release must open in every later one. Files in test/formats/ are never rewritten.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fingerprint } from "../../shared/base/hash.ts";
import { wasTrainedOn } from "../../shared/model/trained-on.ts";
import { postKey, textKey } from "../../shared/post/same-post.ts";
import { subjectKey } from "../../shared/post/subjects.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { readCorpus } from "../../trainer/corpus/read.ts";
import { readModel } from "../../trainer/fit/model-file.ts";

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

test("a released migration is not edited", () => {
  expect(
    fingerprint(readFileSync("edge/migrations/0001_create.sql", "utf8").replaceAll("\r", "")),
  ).toMatchInlineSnapshot(`"d6b605459d42d69c"`);
});
