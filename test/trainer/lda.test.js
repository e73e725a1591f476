import { expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { withPool } from "../../trainer/base/pool.ts";
import { silent } from "../../trainer/base/progress.ts";
import { seededRandom } from "../../trainer/base/random.ts";
import { startChain } from "../../trainer/lda/chain.ts";
import { fitTopics } from "../../trainer/lda/fit.ts";
import { logLikelihood, topWords } from "../../trainer/lda/summary.ts";
import { runSweeps } from "../../trainer/lda/sweeps.ts";

/** p(words, topics) by the chain rule, one token at a time. */
function jointProbability(documents, words, assignment, { topics, alpha, beta }) {
  const seen = new Map();
  const next = (key) => seen.set(key, (seen.get(key) ?? 0) + 1).get(key) - 1;
  let i = 0;
  let probability = 1;
  documents.forEach((document, d) => {
    for (const word of document) {
      const k = assignment[i++];
      probability *= (next(`d${d} ${k}`) + alpha) / (next(`d${d}`) + topics * alpha);
      probability *= (next(`w${word} ${k}`) + beta) / (next(`k${k}`) + words * beta);
    }
  });
  return probability;
}

/** Runs one long chain, and calls `visit` with its counts after every sweep. */
function sampleStates(documents, words, settings, visit) {
  const { chain, counts } = startChain(
    { documents: documents.map((document) => Int32Array.from(document)), words },
    settings,
    3,
  );
  runSweeps({ chain, thread: 0, threads: 1 }, () => visit(counts()));
}

test.each([
  {
    documents: [
      [0, 0, 1],
      [1, 2],
    ],
    topics: 2,
  },
  // Past 16 topics the draw crosses SIMD groups and padding.
  { documents: [[0, 0]], topics: 19 },
])("with $topics topics, the chain's frequencies match the enumerated posterior", ({ documents, topics }) => {
  const settings = { topics, sweeps: 200_000, alpha: 0.3, beta: 0.2 };
  const tokens = documents.flatMap((document, d) => document.map((word) => ({ d, word })));
  const exact = new Map();
  for (const state of range(topics ** tokens.length)) {
    const assignment = tokens.map((_, i) => Math.floor(state / topics ** i) % topics);
    const tally = (holds) =>
      range(topics).map((k) => tokens.filter((token, i) => assignment[i] === k && holds(token)).length);
    const key = String([...range(3).map((w) => tally(({ word }) => word === w)), tally(({ d }) => d === 0)]);
    exact.set(key, (exact.get(key) ?? 0) + jointProbability(documents, 3, assignment, settings));
  }
  const evidence = [...exact.values()].reduce((a, b) => a + b);
  const visits = new Map();
  sampleStates(documents, 3, settings, (counts) => {
    const key = String([...range(3).map(counts.ofWord), counts.ofDocument(0).map(Math.abs)]);
    visits.set(key, (visits.get(key) ?? 0) + 1);
  });
  expect([...visits.keys()].sort()).toEqual([...exact.keys()].sort());
  const distance =
    [...exact].reduce((sum, [key, p]) => sum + Math.abs(p / evidence - visits.get(key) / settings.sweeps), 0) / 2;
  expect(distance).toBeLessThan(0.015);
});

test("the log-likelihood is that of the chain rule", () => {
  const settings = { topics: 3, sweeps: 5, alpha: 0.3, beta: 0.2 };
  const documents = [
    [0, 1],
    [2, 3, 4],
  ];
  expect.assertions(5);
  sampleStates(documents, 5, settings, (counts) => {
    const assignment = range(5).map((word) => counts.ofWord(word).indexOf(1));
    expect(logLikelihood(counts)).toBeCloseTo(Math.log(jointProbability(documents, 5, assignment, settings)), 9);
  });
});

// Six topics of 20 words each, two to a document: enough tokens to be sharded.
const random = seededRandom(5);
const planted = {
  words: 120,
  documents: range(1000).map(() => {
    const pair = [Math.floor(6 * random()), Math.floor(6 * random())];
    return Int32Array.from({ length: 60 }, () => 20 * pair[Math.floor(2 * random())] + Math.floor(20 * random()));
  }),
};
const fitPlanted = (threads, seed) =>
  withPool(threads, (pool) =>
    fitTopics(planted, { topics: 6, sweeps: 150, alpha: 0.5, beta: 0.01 }, seed, pool, silent),
  );

test("planted topics are recovered", async () => {
  const found = topWords(await fitPlanted(1, 1), 20).map((words) => words.toSorted((a, b) => a - b));
  expect(found.sort((a, b) => a[0] - b[0])).toEqual(range(6).map((topic) => range(20).map((i) => 20 * topic + i)));
});

test("the seed decides the result, and the number of threads does not", async () => {
  const table = (counts) => range(1000).map((d) => String(counts.ofDocument(d)));
  const single = table(await fitPlanted(1, 1));
  expect(table(await fitPlanted(2, 1))).toEqual(single);
  expect(table(await fitPlanted(3, 1))).toEqual(single);
  expect(table(await fitPlanted(1, 2))).not.toEqual(single);
});
