import { expect, test } from "vitest";
import { loadModel, ModelError } from "../../shared/model/load.ts";
import { levels, quantise } from "../../shared/model/quantise.ts";
import { contentId } from "../../shared/model/schema.ts";
import { modelJson } from "../support/data.js";

test("quantising keeps small weights as well as large ones", () => {
  const values = [2, -2, 0.5, -0.02, 0];
  const { max, codes } = quantise(values);
  for (const [i, value] of values.entries())
    expect(Math.abs(levels(max)[codes[i] & 255] - value)).toBeLessThanOrEqual(0.06 * Math.abs(value));
});

test("the order of keys does not matter", () => {
  const file = modelJson();
  expect(loadModel(Object.fromEntries(Object.entries(file).reverse())).file.id).toBe(file.id);
});

test.each([
  ["nothing", () => undefined, /not a splogsieve model/],
  ["other JSON", () => ({ name: "x" }), /not a splogsieve model/],
  ["a newer format", (file) => ({ ...file, format: 99 }), /format 99.*Upgrade/],
  ["a missing part", ({ topics: _, ...file }) => file, /damaged.*topics/],
  [
    "an edited number",
    (file) => ({ ...file, vocabulary: { ...file.vocabulary, averageLength: 7 } }),
    /does not match its id/,
  ],
])("%s is refused", (_, damage, message) => {
  expect(() => loadModel(damage(modelJson()))).toThrow(ModelError);
  expect(() => loadModel(damage(modelJson()))).toThrow(message);
});

test("a short table is refused even under a matching id", () => {
  const file = modelJson();
  file.partitions.find(({ name }) => name === "chars").plr.weights.codes = "AAAA";
  expect(() => loadModel({ ...file, id: contentId(file) })).toThrow(/a table of chars has 3 entries/);
});
