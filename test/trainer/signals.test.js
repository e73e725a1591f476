import { join } from "node:path";
import { expect, test } from "vitest";
import { readSignals } from "../../shared/features/partitions/signals.ts";
import { loadModel } from "../../shared/model/load.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { seededRandom } from "../../trainer/base/random.ts";
import { readRows } from "../../trainer/corpus/read.ts";
import { train } from "../../trainer/fit/train.ts";
import { PRESETS } from "../../trainer/prepare/settings.ts";
import { splicedPosts } from "../support/corpus.js";
import { folderWith } from "../support/data.js";
import { randomSignals, unseenPosts } from "../support/signals.js";

const errorsOf = (file, rows) => {
  const model = loadModel(file);
  return rows.filter((row) => score(model, row).logOdds > 0 !== (row.label === "spam")).length;
};

test("a signal that decides the label is learnt from 40 labels, and is given as the reason", async () => {
  const random = seededRandom(1);
  const rows = splicedPosts(300, 5)
    .filter(({ label }) => label === "ham")
    .map(({ content }, i) => ({
      content,
      label: i % 2 ? "spam" : "ham",
      signals: { age: i % 2 ? random() : 30 + 2000 * random() },
    }));
  const file = await train(rows.slice(0, 40), PRESETS.default);
  expect(errorsOf(file, rows.slice(40, 140))).toBeLessThanOrEqual(5);
  expect(score(loadModel(file), rows[41]).reasons).toContainEqual({
    code: "signal",
    name: "age",
    value: rows[41].signals.age,
    weight: expect.any(Number),
  });
});

test("thirty random signals add under 5% to the errors", async () => {
  const errorsWith = async (count) => {
    const random = seededRandom(2);
    const rows = unseenPosts().map((row) => ({ ...row, signals: randomSignals(count, random) }));
    const file = await train(rows.slice(0, 300), PRESETS.default);
    expect(file.partitions.some(({ name }) => name === "signals")).toBe(count > 0);
    return errorsOf(file, rows.slice(300));
  };
  expect(await errorsWith(30)).toBeLessThan(1.05 * (await errorsWith(0)));
});

test("a signal that only one class's export has is left out", async () => {
  const rows = splicedPosts(100, 1).map((row, i) => ({
    ...row,
    signals: { age: i, ...(row.label === "spam" && { banned: true }) },
  }));
  const { features, lopsidedFields } = await train(rows, PRESETS.default);
  expect([features.signals, lopsidedFields]).toEqual([
    ["age"],
    [{ field: "signals", name: "banned", spam: 1, ham: 0 }],
  ]);
});

test("signals are read from JSON, from a cell of JSON and from a column each, and score alike", async () => {
  const folder = folderWith({
    "a.jsonl": '{"content": "Hi", "signals": {"age": 12.5, "paid": true, "gone": null}}\n',
    "b.csv": 'content,signals\r\nHi,"{""age"": 12.5, ""paid"": true}"\r\n',
    "c.csv": "\uFEFFcontent,signals.age,Signal.paid,signals.gone\r\nHi,12.5,TRUE,NULL\r\n",
    "e.csv": "content;Signals Age;signals_paid\nHi;12,5;1\n",
    "d.csv": "content,signals\nHi,oops\n",
  });
  const read = async (name) =>
    readSignals((await readRows([join(folder, name)]))[0]).map(({ name, buckets }) => [name.toLowerCase(), buckets]);
  const clean = await read("a.jsonl");
  expect(clean).toMatchInlineSnapshot(`
    [
      [
        "age",
        [
          4662,
          2867,
          575,
        ],
      ],
      [
        "paid",
        [
          845,
          2743,
          280,
          3272,
        ],
      ],
    ]
  `);
  for (const name of ["b.csv", "c.csv", "e.csv"]) expect(await read(name)).toEqual(clean);
  await expect(read("d.csv")).rejects.toThrow(/d\.csv.*2.*signals.*must be an object/);
});
