// Equations 3, 9 and 12 of Arihisa, Sato and Nakagawa, against values worked by hand.

import fc from "fast-check";
import { expect, test } from "vitest";
import { hashText } from "../../shared/base/hash.ts";
import { CountedVector } from "../../shared/features/counter.ts";
import { foldIn, likeliestTopics } from "../../shared/features/fold-in.ts";
import { words } from "../../shared/features/partitions/words.ts";
import { Vocabulary } from "../../shared/features/vocabulary.ts";
import { loadModel } from "../../shared/model/load.ts";
import { contentId } from "../../shared/model/schema.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import { inverseDocumentFrequency } from "../../trainer/fit/scaling.ts";
import { priorTerm, stackPartitions } from "../../trainer/fit/stacking.ts";
import { modelJson } from "../support/data.js";

test("equation 3: tf 3, dl 4, avgdl 8, s 0.2, N 99, df 4", () => {
  const space = { settings: { pivotSlope: 0.2 }, averageLength: 8, vocabulary: new Vocabulary(["poker"]) };
  const { size, values } = words.vectorize(
    Int32Array.from(["poker", "poker", "x", "poker"], (word) => hashText(word)),
    space,
    new Workspace(),
  );
  expect(size).toBe(1);
  // (1 + ln 3) / (0.8 + 0.2 · 0.5) = 2.331791
  expect(values[0] * inverseDocumentFrequency(99, 4, "log")).toBeCloseTo(7.505747, 4);
  expect(values[0] * inverseDocumentFrequency(99, 4, "ratio")).toBeCloseTo(58.29479, 4);
});

/** For the post "poker": words gives w·x + b = 2 · 1 − 0.5 = 1.5, and topics gives −√2 · √½ + 0.25 = −0.75. */
function twoPartitionModel(alphas, constant) {
  const table = (max, code) => ({ max, codes: btoa(String.fromCharCode(code & 255)) });
  const partition = (name, j, weights, bias) => ({
    name,
    scales: table(1, 127),
    psvm: { alpha: alphas[j], bias, cost: 1, weights },
    plr: { alpha: alphas[j], bias, cost: 1, weights },
  });
  const file = modelJson();
  file.vocabulary = { averageLength: 1, words: "poker", known: btoa("\x01") };
  file.topics = { alpha: 0.1, words: [["poker"]], sizes: btoa("\x01"), entries: btoa("\0\0") };
  file.partitions = [partition("words", 0, table(2, 127), -0.5), partition("topics", 1, table(Math.SQRT2, -127), 0.25)];
  file.passages = null;
  file.variants.psvm.constant = file.variants.plr.constant = constant;
  return loadModel({ ...file, id: contentId(file) });
}

test("equation 9: one spam to three ham, log-odds 1.5 and −0.75", () => {
  const targets = {
    labels: Int8Array.of(1, -1, -1, -1),
    sampleWeights: Float32Array.of(1, 1, 1, 1),
    folds: new Int8Array(4),
  };
  const { alphas, constant } = stackPartitions("plr", [new Float32Array(4), new Float32Array(4)], targets, "printed");
  const result = score(twoPartitionModel(alphas, constant), { content: "poker" }, "plr");
  // (1 − 2) · ln ⅓ + 1.5 − 0.75
  expect(result.logOdds).toBeCloseTo(1.848612, 5);
  expect(result.probability).toBeCloseTo(0.863964, 5);
});

test("equation 12: the same margins with α of 4 and 2", () => {
  const result = score(twoPartitionModel([4, 2], priorTerm(2, 1, 3)), { content: "poker" }, "psvm");
  expect(result.partitions.words).toBeCloseTo(6, 5);
  expect(result.partitions.topics).toBeCloseTo(-1.5, 5);
  expect(result.logOdds).toBeCloseTo(5.598612, 5);
});

const workspace = new Workspace();
const counted = (list) => new CountedVector(workspace.kernel.put(Int32Array.from(list)), list.length, workspace);

test("fold-in: one word of topic 0 pulls a shared word its way", () => {
  const table = {
    count: 2,
    alpha: 0.5,
    offsets: Int32Array.of(0, 1, 3),
    topics: Int32Array.of(0, 0, 1),
    weights: Float32Array.of(1, 1, 1),
  };
  const post = counted([0, 1, 1]);
  const folded = (sweeps) => foldIn(table, post, sweeps, workspace.kernel);
  expect([...folded(1)]).toEqual([2, 1]);
  // The shared word now splits 2.5 : 1.5.
  expect([...folded(2)]).toEqual([2.25, 0.75]);
  expect([...likeliestTopics(table, post, folded(2))]).toEqual([3, 0]);
});

test("counting and fold-in agree with plain EM, token by token", () => {
  const [count, alpha] = [40, 0.1];
  const entry = fc.tuple(fc.nat(count - 1), fc.integer({ min: 1, max: 64 }));
  const phi = fc.array(fc.uniqueArray(entry, { selector: ([topic]) => topic, maxLength: 36, size: "max" }), {
    minLength: 12,
    maxLength: 12,
  });
  const tokens = fc.array(fc.integer({ min: -1, max: 11 }), { maxLength: 60, size: "max" });
  fc.assert(
    fc.property(phi, tokens, (byWord, list) => {
      let expected = Array(count).fill(1 - alpha);
      for (let sweep = 0; sweep < 3; sweep++) {
        const prior = expected.map((n) => n + alpha);
        expected = Array(count).fill(0);
        for (const entries of list.map((word) => byWord[word] ?? [])) {
          const total = entries.reduce((sum, [topic, weight]) => sum + weight * prior[topic], 0);
          for (const [topic, weight] of entries) expected[topic] += (weight * prior[topic]) / total;
        }
      }
      const offsets = Int32Array.from([...byWord, []], (_, word) => byWord.slice(0, word).flat().length);
      const topics = Int32Array.from(byWord.flat(), ([topic]) => topic);
      const weights = Float32Array.from(byWord.flat(), ([, weight]) => weight);
      const post = counted(list);
      expect(Array.from(post.occurrences, (at) => post.indices[at] ?? -1)).toEqual(list);
      expect([...foldIn({ count, alpha, offsets, topics, weights }, post, 3, workspace.kernel)]).toEqual(
        expected.map((n) => expect.closeTo(n, 8)),
      );
    }),
    { seed: 1 },
  );
});
