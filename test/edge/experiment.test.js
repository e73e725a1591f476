import { expect, test } from "vitest";
import { Experiment } from "../../edge/arms/assignment.ts";
import { compareArms } from "../../edge/arms/comparison.ts";
import { pickForReview } from "../../edge/arms/sampling.ts";
import { configSchema } from "../../edge/settings/config.ts";
import { logEvidence, wilson } from "../../shared/base/statistics.ts";
import { validate } from "../../shared/base/validate.ts";
import { range } from "../../trainer/base/arrays.ts";
import { seededRandom } from "../../trainer/base/random.ts";

const experimentOf = (weights) =>
  new Experiment({ experiment: "test", arms: weights.map((weight, i) => ({ name: `arm${i}`, weight })) }, () => ({
    file: {},
  }));

test("arms' shares are within a point of their weights, and a shadow serves nobody", () => {
  const experiment = experimentOf([70, 0, 25, 5]);
  const served = range(50_000).map((i) => experiment.armFor({ blog: `https://blog${i}.example`, content: "" }).name);
  const shares = range(4).map((arm) => served.filter((name) => name === `arm${arm}`).length / 500);
  for (const [arm, weight] of [70, 0, 25, 5].entries())
    expect(Math.abs(shares[arm] - weight)).toBeLessThanOrEqual(weight && 1);
});

test("a blog keeps its arm, and so does a commenter: an account anywhere, and a typed name on one site", () => {
  const armsOf = (post) =>
    new Set(range(50).map((i) => experimentOf([1, 1]).armFor({ content: `text ${i}`, ...post(i) }).name)).size;
  expect(armsOf((i) => ({ type: "blog-post", blog: "a.example", author: `name${i}` }))).toBe(1);
  expect(armsOf((i) => ({ type: "comment", blog: `site${i}.example`, authorId: "one" }))).toBe(1);
  expect(armsOf(() => ({ type: "comment", blog: "a.example", author: "Anonymous" }))).toBe(1);
  expect(armsOf((i) => ({ type: "comment", blog: `site${i}.example`, author: "Anonymous" }))).toBe(2);
  expect(armsOf((i) => ({ type: "comment", blog: "a.example", author: `name${i}` }))).toBe(2);
});

test.each([
  [{ arms: [{ name: "a", weight: 0 }] }, /weight above 0/],
  [
    {
      arms: [
        { name: "a", weight: 1 },
        { name: "a", weight: 1 },
      ],
    },
    /its own name/,
  ],
  [{ observeonly: true }, /"observeonly" is not a setting/],
])("the settings %j are refused", (config, message) => expect(() => validate(configSchema, config)).toThrow(message));

test("the statistics match worked values", () => {
  expect(wilson(0.1, 100)).toEqual({ value: 0.1, low: expect.closeTo(0.0552, 4), high: expect.closeTo(0.1744, 4) });
  // 2¹⁰ · 9! · 1! / 11!
  expect(Math.exp(logEvidence(9, 1, 0.5))).toBeCloseTo(1024 / 110, 5);
});

/** Posts go through the real sampling, arm a being served; `look` sees the comparison after every `every` posts. */
function simulate({ seed, posts, every, errors, look }) {
  const random = seededRandom(seed);
  const [cells, log] = [new Map(), new Map()];
  const lineup = { a: "one psvm", b: "one plr" };
  const arms = [
    { name: "a", model: "one", variant: "psvm" },
    { name: "b", model: "one", variant: "plr" },
  ];
  const count = (tallies, key, tally) => tallies.set(key, { ...tally, count: (tallies.get(key)?.count ?? 0) + 1 });
  for (let i = 1; i <= posts; i++) {
    const label = random() < 0.3 ? "spam" : "ham";
    const hard = random() < 0.01;
    const stance = (rates) => ((label === "spam") !== (hard || random() < rates[label]) ? "spam" : "allow");
    const stances = { a: stance(errors[0]), b: stance(errors[1]) };
    const pick = pickForReview(stances.a, stances, 0.05, random());
    const tally = { lineup, stances, verdict: stances.a, first: 0 };
    count(log, `${stances.a} ${stances.b}`, tally);
    if (pick) count(cells, `${stances.a} ${stances.b} ${label}`, { ...tally, label, weight: pick.weight });
    if (i % every || (every === 1 && pick?.picked !== "disagreement")) continue;
    const labelled = [...cells.values()];
    // Each cell stands for as many writers.
    const disputes = labelled.map((cell, writer) => ({ ...cell, writer, day: "" }));
    const found = look(compareArms(arms, { logged: [...log.values()], labelled, disputes }));
    if (found) return found;
  }
}

const both = (rate) => ({ spam: rate, ham: rate });
const decided = ({ pairs: [{ sentence }] }) => !/^(No difference|Not enough)/.test(sentence) && sentence;

test("watched after every label, equal arms get a winner in at most 5% of runs", () => {
  const outcomes = range(200).map((seed) =>
    simulate({ seed, posts: 2500, every: 1, errors: [both(0.04), both(0.04)], look: decided }),
  );
  expect(outcomes.filter(Boolean).length / 200).toBeLessThanOrEqual(0.05);
});

test("a truly better arm is found, even as the shadow", () => {
  const outcomes = range(30).map((seed) =>
    simulate({ seed, posts: 20_000, every: 200, errors: [both(0.02), both(0.01)], look: decided }),
  );
  expect(new Set(outcomes)).toEqual(new Set(["b is better than a."]));
});

test("fewer mistakes do not win when more of them fall on real writers", () => {
  const { pairs } = simulate({
    seed: 1,
    posts: 20_000,
    every: 20_000,
    errors: [
      { ham: 0.001, spam: 0.2 },
      { ham: 0.02, spam: 0 },
    ],
    look: (seen) => seen,
  });
  expect([pairs[0].winner, pairs[0].sentence]).toEqual([
    undefined,
    "b makes fewer mistakes than a, but more of them on real writers.",
  ]);
});

test("weighting recovers the true error rates from a queue that is mostly disagreements", () => {
  const run = (posts) =>
    simulate({ seed: 2, posts, every: posts, errors: [both(0.02), both(0.02)], look: (seen) => seen });
  const { arms, pairs } = run(200_000);
  for (const { value, low, high } of arms.flatMap((arm) => [arm.falsePositives, arm.misses])) {
    expect([low < 0.0298, high > 0.0298, Math.abs(value - 0.0298) < 0.004]).toEqual([true, true, true]);
  }
  expect(pairs[0].sentence).toMatch(/^No difference larger than 0\.\d points\.$/);
  expect(run(100).pairs[0].sentence).toBe("Not enough labels yet.");
});
