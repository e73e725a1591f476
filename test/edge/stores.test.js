// Moderation runs in Node, with no HTTP, and must do the same over memory as over D1.

import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { decide } from "../../edge/moderation/decide.ts";
import { erase } from "../../edge/moderation/erase.ts";
import { giveLabel } from "../../edge/moderation/label.ts";
import { learnOnSchedule } from "../../edge/moderation/learn.ts";
import { createFilter } from "../../edge/moderation/moderation.ts";
import { addRule } from "../../edge/moderation/rules.ts";
import { storedPost } from "../../edge/moderation/stored-post.ts";
import { undo } from "../../edge/moderation/undo.ts";
import { configSchema } from "../../edge/settings/config.ts";
import { d1Store } from "../../edge/store/d1/d1-store.ts";
import { MemoryStore } from "../../edge/store/memory-store.ts";
import { RULE_ACTIONS } from "../../edge/store/records.ts";
import { validate } from "../../shared/base/validate.ts";
import { loadModel } from "../../shared/model/load.ts";
import { LABELS } from "../../shared/post/post.ts";
import { postKey } from "../../shared/post/same-post.ts";
import { subjectKey } from "../../shared/post/subjects.ts";
import { range } from "../../trainer/base/arrays.ts";
import { modelJson } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";
import { HAM, SPAM } from "../support/posts.js";

const model = loadModel(modelJson());
let worker;
beforeAll(async () => {
  worker = await startWithDatabase();
});
afterAll(() => worker.stop());

const POSTS = [
  { ...SPAM, blog: "a.example" },
  { content: "More free bonus cash", blog: "a.example" },
  { ...HAM, type: "comment", blog: "a.example", author: "Al" },
  { ...HAM, type: "comment", blog: "a.example", author: "Al", authorId: "7" },
  { content: "See http://lucky-spins.example", type: "comment", blog: "b.example", author: "Al" },
];
const config = { liveLearning: false };
const pick = fc.nat(20);
const step = fc.oneof(
  { weight: 3, arbitrary: fc.record({ does: fc.constant("decide"), pick }) },
  {
    weight: 5,
    arbitrary: fc.record({
      does: fc.constant("label"),
      pick,
      by: fc.constantFrom("decision", "post", "both", "pruned decision", "pruned decision and post"),
      label: fc.constantFrom(...LABELS),
      from: fc.constantFrom(["moderator", "direct"], ["moderator", "queue"], ["site", "direct"], ["site", "proposed"]),
      wholeWriter: fc.boolean(),
    }),
  },
  { weight: 2, arbitrary: fc.record({ does: fc.constant("undo"), pick }) },
  fc.record({
    does: fc.constant("erase"),
    whose: fc.constantFrom({ blog: "b.example" }, { authorId: "7" }, { author: "Al", blog: "a.example" }),
  }),
  fc.record({ does: fc.constant("rule"), action: fc.constantFrom(...RULE_ACTIONS) }),
);

/** All that a caller is told at each step. */
async function play(store, config, steps) {
  const deferred = [];
  const moderation = {
    ...createFilter(validate(configSchema, config), () => model),
    store,
    defer: (work) => deferred.push(work),
  };
  const [decisions, actions, told] = [[], [], []];
  await learnOnSchedule(moderation, store);
  const perform = {
    async decide({ pick }) {
      const post = POSTS[pick % POSTS.length];
      const [{ result, decision }] = await decide(moderation, [post]);
      decisions.push({ decision, post });
      return result;
    },
    async label({ pick, by, label, from: [source, via], wholeWriter }) {
      const { decision, post } = decisions[pick % decisions.length];
      const pruned = `${pick % POSTS.length}`.padStart(32, "0");
      const subject = {
        decision: { decision },
        post: { post },
        both: { decision, post },
        "pruned decision": { decision: pruned },
        "pruned decision and post": { decision: pruned, post: POSTS[pick % POSTS.length] },
      }[by];
      const feedback = { ...subject, label, source, via, wholeWriter: wholeWriter && source === "moderator" };
      const { action, ...receipt } = await giveLabel(moderation, feedback);
      actions.push(action);
      return receipt;
    },
    undo: ({ pick }) => undo(moderation, actions[pick % actions.length] ?? "none"),
    async erase({ whose }) {
      const erased = await erase(moderation, whose);
      decisions.length = 0;
      return [erased, await perform.decide({ pick: 0 })];
    },
    rule: async ({ action }) =>
      (await addRule(moderation, { action, kind: "host", value: "lucky-spins.example" })).action,
  };
  for (const one of [{ does: "decide", pick: 0 }, ...steps]) {
    told.push(await perform[one.does](one));
    while (deferred.length > 0) await deferred.shift()();
  }
  return told;
}

test("any run of verdicts, labels, undos, erasures and rules gives the same answers over both stores", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 20 }), fc.boolean(), async (steps, storeText) => {
      await worker.clear();
      await worker.rows("DELETE FROM rules");
      expect(await play(new MemoryStore(), { storeText }, steps)).toEqual(
        await play(d1Store(worker.db), { storeText }, steps),
      );
    }),
    { seed: 1, numRuns: 8, endOnFailure: true },
  );
});

test.each([
  ["memory", () => new MemoryStore()],
  ["D1", () => d1Store(worker.db)],
])(
  "%s: a label given five times at once is kept once, and a write overtaken by an erasure not at all",
  async (_, make) => {
    await worker.clear();
    const store = make();
    const feedback = { post: POSTS[0], label: "spam", source: "site", via: "direct" };
    await Promise.all(range(5).map(() => giveLabel({ store, config }, feedback)));
    expect(await store.labelsOnPost(postKey(POSTS[0]))).toHaveLength(1);
    const hashes = [subjectKey("blog", POSTS[0].blog)];
    await store.erase({ hashes, keys: hashes, withUnsigned: false, at: 2000 });
    await store.addLabel({ ...feedback, ...storedPost(POSTS[0]), at: 1000, action: "late" }, 0);
    const late = {
      ...storedPost(POSTS[1]),
      id: "0".repeat(32),
      experiment: "e",
      arm: "a",
      verdict: "allow",
      stances: {},
      scores: {},
    };
    await store.logDecisions([late]);
    expect([await store.labelsOnPost(postKey(POSTS[0])), await store.findDecision(late.id)]).toEqual([[], undefined]);
  },
);
