import { expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { seededRandom } from "../../trainer/base/random.ts";
import { splicedPosts } from "../support/corpus.js";
import { HAM } from "../support/posts.js";
import { randomSignals, unseenPosts } from "../support/signals.js";
import { reasonIn, useServer } from "../support/writers.js";

const server = useServer();

const isWrong = ({ label }, { probability }) => probability > 0.5 !== (label === "spam");

test.each([
  ["a boolean", (isSpam) => isSpam],
  ["a string", (isSpam) => (isSpam ? "mail.example" : "post.example")],
  ["a number", (isSpam, random) => (isSpam ? random() : 30 + 2000 * random())],
])("%s that decides the label is learnt from 40 labels, among random ones", async (_, valueFor) => {
  await server.clear();
  const random = seededRandom(3);
  // The texts say nothing of the label.
  const posts = splicedPosts(300, 5)
    .filter(({ label }) => label === "ham")
    .slice(0, 140)
    .map(({ content }, i) => ({
      content,
      label: i % 2 ? "spam" : "ham",
      signals: { ...randomSignals(10, random), told: valueFor(i % 2 === 1, random) },
    }));
  for (const { label, ...post } of posts.slice(0, 40)) await server.label({ post, label });
  const later = posts.slice(40);
  const results = await server.scoreAll(later);
  expect(later.filter((post, i) => isWrong(post, results[i])).length).toBeLessThanOrEqual(5);
  expect(reasonIn(results[1], "signal")).toMatchObject({ name: "told", value: later[1].signals.told });
  expect(Object.values(results[1].partitions).reduce((sum, term) => sum + term, results[1].bias)).toBeCloseTo(
    results[1].logOdds,
  );
});

test("thirty random signals add under 5% to the errors", async () => {
  const errorsWith = async (count) => {
    await server.clear();
    const random = seededRandom(2);
    const posts = unseenPosts().map((post) => ({ ...post, signals: randomSignals(count, random) }));
    let errors = 0;
    for (const start of range(posts.length / 20).map((i) => 20 * i)) {
      const some = posts.slice(start, start + 20);
      for (const [i, result] of (await server.scoreAll(some)).entries()) {
        errors += isWrong(some[i], result);
        if (isWrong(some[i], result) || result.verdict === "review")
          await server.label({ decision: result.decision, label: some[i].label });
      }
    }
    return errors;
  };
  const without = await errorsWith(0);
  expect(without).toBeGreaterThan(40);
  expect(await errorsWith(30)).toBeLessThan(1.05 * without);
});

test("a signal that every post has teaches nothing, even when all labels are spam", async () => {
  await server.clear();
  const signals = { plan: "free" };
  for (const post of splicedPosts(40, 6)) await server.label({ post: { ...post, signals }, label: "spam" });
  expect((await server.tried({ ...HAM, signals })).partitions.signals).toBeUndefined();
});

test("a honeypot holds however the host's language writes true", async () => {
  const results = await server.scoreAll(
    [true, 1, "TRUE", false, "0"].map((honeypot) => ({ ...HAM, signals: { honeypot } })),
  );
  expect(results.map((result) => reasonIn(result, "honeypot") !== undefined)).toEqual([true, true, true, false, false]);
});

test("signals are stored and exported, but for IP and mail addresses", async () => {
  await server.clear();
  const secrets = {
    ip: "203.0.113.9",
    via: "for=203.0.113.7, 198.51.100.2",
    six: "2001:db8::1",
    from: "Al <al@mail.example>",
  };
  const { decision } = await server.scoreAndLog({
    ...HAM,
    signals: { ...secrets, age: 3, domain: "mail.example", none: null },
  });
  await server.label({ decision, label: "ham" });
  const [{ signals }] = await server.exported();
  expect(signals).toMatchObject({ age: 3, domain: "mail.example", ip: expect.stringMatching(/^anon-/) });
  const stored = JSON.stringify(
    await Promise.all(["decisions", "labels"].map((table) => server.rows(`SELECT * FROM ${table}`))),
  );
  expect(stored).not.toMatch(/203\.0|2001:|al@|none/);
});

test.each([
  [Object.fromEntries(range(33).map((i) => [`s${i}`, i])), "signals", /at most 32/],
  [{ deep: { a: 1 } }, "signals.deep", /a number, true, false or a string/],
  [{ long: "x".repeat(101) }, "signals.long", /at most 100 characters/],
  [[1], "signals", /an object/],
])("wrong signals are refused by name: %#", async (signals, field, detail) => {
  const response = await server.post("/v1/score", { ...HAM, signals });
  expect([response.status, await response.json()]).toMatchObject([
    400,
    { field, detail: expect.stringMatching(detail) },
  ]);
});
