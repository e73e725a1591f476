// What the store keeps beside its rows must always be what the rows themselves say.
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { storedPost } from "../../edge/moderation/stored-post.ts";
import { DISK_BYTES } from "../../edge/store/sql/parts/counts.ts";
import { createStore } from "../../edge/store/store.ts";
import { isUnconfirmed, standingLabel } from "../../shared/post/history.ts";
import { LABELS } from "../../shared/post/post.ts";
import { range } from "../../trainer/base/arrays.ts";
import { ADMIN_KEY, AKISMET_KEY } from "../support/client.js";
import { modelJson } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";
import { RUNTIME } from "../support/isolates.js";
import { HAM, SPAM } from "../support/posts.js";

let worker;
let textless;
beforeAll(async () => {
  const start = (storeText) =>
    startWithDatabase({ model: modelJson(), config: { storeText, auditRate: 0.5, maxSamplePerDay: 1e6 } });
  [worker, textless] = await Promise.all([true, false].map(start));
});
afterAll(() => Promise.all([worker.stop(), textless.stop()]));

const POSTS = [
  { ...SPAM, blog: "a.example" },
  { content: "More free bonus cash", blog: "a.example" },
  { ...HAM, type: "comment", blog: "a.example", author: "Al" },
  { ...HAM, type: "comment", blog: "a.example", author: "Al", authorId: "7" },
  { ...HAM, type: "comment", blog: "a.example", author: "Al", authorId: "8" },
  { content: "бонус 5000 http://win.example", type: "comment", blog: "a.example", author: "Bo" },
  { content: "See http://lucky-spins.example", type: "comment", blog: "b.example", author: "Al" },
];
const pick = fc.nat(23);
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ does: fc.constant("score"), pick }) },
  {
    weight: 6,
    arbitrary: fc.record({
      does: fc.constantFrom("moderator", "queue", "whole", "batch", "site", "akismet"),
      pick,
      by: fc.constantFrom("decision", "post", "both", "pruned decision", "pruned decision and post"),
      label: fc.constantFrom(...LABELS),
    }),
  },
  { weight: 2, arbitrary: fc.record({ does: fc.constant("undo"), pick }) },
  fc.record({
    does: fc.constant("erase"),
    whose: fc.constantFrom({ blog: "b.example" }, { authorId: "7" }, { author: "Al", blog: "a.example" }),
  }),
  fc.record({ does: fc.constant("prune") }),
);

function listOf({ picked }, labels) {
  const isSampled = picked === "audit" || picked === "disagreement";
  const settles = ({ source, via }) => (isSampled ? via === "queue" || via === "writer" : source === "moderator");
  return !picked || labels.some(settles) ? null : isSampled ? "sample" : "held";
}

async function expectConsistent({ rows }) {
  const labels = await rows("SELECT * FROM labels WHERE post_key IS NOT NULL ORDER BY at, seq");
  const on = ({ post_key }) => labels.filter((label) => label.post_key === post_key && !label.undone);
  for (const label of labels) {
    const isAnswered = on(label).some(({ source, seq }) => source === "moderator" || seq > label.seq);
    const waits = isUnconfirmed(label) && !label.undone && !isAnswered;
    expect([label.stands, label.waits]).toEqual([standingLabel(on(label)) === label, waits].map(Number));
  }
  for (const decision of await rows("SELECT * FROM decisions"))
    expect(decision.waits_in).toBe(listOf(decision, on(decision)));
  expect(
    await rows(
      "SELECT verdict, sum(logged) AS posts, sum(bytes) AS bytes FROM hourly_counts GROUP BY 1 HAVING posts OR sum(bytes)",
    ),
  ).toEqual(await rows(`SELECT verdict, count(*) AS posts, sum(${DISK_BYTES.sql}) AS bytes FROM decisions GROUP BY 1`));
  // Each post's lesson is that of the label that stands on it.
  expect(await rows("SELECT subject, label_seq FROM lessons WHERE NOT instr(subject, ':') ORDER BY 2")).toEqual(
    await rows("SELECT post_key AS subject, seq AS label_seq FROM labels WHERE stands ORDER BY 2"),
  );
}

async function play(isolate, steps) {
  await isolate.clear();
  const scored = [];
  for (const { does, pick = 0, by, label, whose } of [{ does: "score" }, ...steps]) {
    const { decision, post } = scored[pick % scored.length] ?? {};
    const [other, pruned] = [POSTS[pick % POSTS.length], `${pick % POSTS.length}`.padStart(32, "0")];
    const target = {
      decision: { decision },
      post: { post },
      both: { decision, post },
      "pruned decision": { decision: pruned },
      "pruned decision and post": { decision: pruned, post: other },
    }[by];
    const moderate = (more) => isolate.admin("POST", "labels", { ...target, label, ...more });
    await {
      score: async () => scored.push({ decision: (await isolate.score(other)).decision, post: other }),
      moderator: () => isolate.feedback({ ...target, label }, ADMIN_KEY),
      queue: () => moderate({ fromQueue: true }),
      whole: () => moderate({ wholeWriter: true }),
      batch: () =>
        isolate.admin("POST", "labels/batch", {
          label,
          posts: [{ key: storedPost(post).postKey, decision, seen: 1e9 }],
        }),
      site: () => isolate.feedback({ ...target, label }),
      akismet() {
        const form = {
          key: AKISMET_KEY,
          blog: post.blog,
          comment_author: post.author ?? "",
          comment_content: post.content,
        };
        return isolate.send("POST", `/1.1/submit-${label}`, String(new URLSearchParams(form)));
      },
      async undo() {
        const { actions } = await isolate.admin("GET", "actions");
        await isolate.admin("DELETE", `labels/${actions[pick % actions.length]?.action}`);
      },
      erase: () => isolate.admin("POST", "erasures", whose),
      prune: () => isolate.prune(31 * 86_400_000),
    }[does]();
    // A label waits for the log write of a fresh decision, which an erased or pruned one would make it do in vain.
    await isolate.control({ skew: 6000 });
    await expectConsistent(isolate);
  }
}

test("after any run of verdicts, labels, undos, erasures and pruning, what stands, waits and is counted follows from the rows", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 20 }), fc.boolean(), (steps, storeText) =>
      play(storeText ? worker : textless, steps),
    ),
    {
      seed: Number(process.env.SEED ?? 1),
      numRuns: Number(process.env.RUNS ?? (RUNTIME === "node" ? 60 : 8)),
      endOnFailure: true,
    },
  );
});

test("a label given five times at once is kept once, and a write overtaken by an erasure not at all", async () => {
  await worker.clear();
  await Promise.all(range(5).map(() => worker.feedback({ post: POSTS[0], label: "spam" })));
  expect(await worker.rows("SELECT 1 FROM labels")).toHaveLength(1);
  await worker.admin("POST", "erasures", { blog: POSTS[0].blog });
  const store = createStore(worker.driver);
  await store.addLabel(
    { label: "spam", source: "site", via: "direct", ...storedPost(POSTS[0]), at: 1000, action: "late" },
    0,
  );
  const scores = { experiment: "e", arm: "a", verdict: "allow", lineup: {}, stances: {}, scores: {} };
  await store.logDecisions([{ ...storedPost(POSTS[1]), ...scores, id: "0".repeat(32) }]);
  expect(await worker.rows("SELECT 1 FROM labels UNION ALL SELECT 1 FROM decisions")).toEqual([]);
});
