// test/formats/database-1.sql is what release 0.1.0's Worker stored for some model-written posts. Its `import` and `pull`
// wrote corpus-1-pulled.jsonl, and then two labels were undone. export-1.jsonl is its export after that.
// database-2 is the file that the next release's `serve` left, and answers-2 is what that release answered from it.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { corpusBeside } from "../support/corpus-sync.js";
import { folderWith, readLines } from "../support/data.js";
import { isLearning, startWithDatabase } from "../support/database.js";
import { startHost } from "../support/host.js";
import { RUNTIME } from "../support/isolates.js";
import { exportedBy2, releasedState, unpacked } from "../support/released.js";

let worker;

const open = (release, config) =>
  startWithDatabase(
    { model: JSON.parse(unpacked(`model-${release}.json`)), config },
    { folder: releasedState(release, RUNTIME).folder },
  );

async function expectSumsToComeOut() {
  await worker.rows("UPDATE decisions SET waits_in = NULL");
  await worker.prune(4000 * 86_400_000);
  expect(await worker.rows("SELECT count(*) AS n FROM hourly_counts WHERE logged OR bytes")).toEqual([{ n: 0 }]);
}

function releasedCorpus() {
  const path = join(folderWith(), "corpus.jsonl");
  copyFileSync("test/formats/corpus-1-pulled.jsonl", path);
  return corpusBeside(worker, path);
}
const labelsIn = async (corpus) =>
  Object.values(await corpus.labels())
    .map((label) => label ?? "none")
    .join(" ");
const visitor = (author, content) => ({ type: "comment", blog: "https://walks.example", author, content });

describe("what release 0.1.0 stored", { shuffle: false }, () => {
  beforeAll(async () => {
    worker = await open(1);
  });
  afterAll(() => worker.stop());

  test("its database exports every label, undo and erasure as it did", async () => {
    const lines = (await worker.exported()).map(({ history: _, ...line }) => line);
    expect(lines).toEqual(readLines("test/formats/export-1.jsonl"));
  });

  test("its queues and rules are there", async () => {
    const count = async (view) => (await worker.admin("GET", `queue?view=${view}`)).items.length;
    // Of its five held posts, two have a moderator's label.
    expect(await Promise.all(["queue", "proposed", "spam", "allow"].map(count))).toEqual([3, 1, 0, 1]);
    expect((await worker.admin("GET", "rules")).rules.map(({ id }) => id)).toEqual([3, 2, 1]);
    for (const post of [visitor("André", "Hello"), { content: "http://watches.example" }])
      expect((await worker.admin("POST", "try", post)).reasons[0]).toMatchObject({ code: "rule", action: "deny" });
  });

  test.each([
    ["today's Worker", (corpus) => corpus.pull()],
    ["its own export", (corpus) => corpus.importFile("test/formats/export-1.jsonl")],
  ])("its corpus is rewritten whole, takes the undos from %s, and keeps its erasures", async (_, update) => {
    const corpus = releasedCorpus();
    await corpus.import([{ ...visitor("Pat", "Please forget me."), authorId: "u7" }, visitor("Zoë", "Old words")]);
    expect(await labelsIn(corpus)).toBe("ham ham spam spam spam ham spam spam none");
    await update(corpus);
    // The first post's moderator still outranks the file that it came from.
    await corpus.import([{ ...visitor("Mio", "The ridge path is closed until May."), label: "spam" }]);
    expect(await labelsIn(corpus)).toBe("ham ham none spam ham ham spam spam none");
  });

  test("a typed name's rows belong to the same writer as new ones", async () => {
    const { decision } = await worker.scoreAndLog(visitor("Mio", "New words"));
    const { writer } = await worker.admin("GET", `posts/${decision}`);
    const { items } = await worker.admin("GET", `queue?view=all&writer=${writer.key}`);
    expect(items.map(({ post }) => post.content)).toEqual(["New words", "The ridge path is closed until May."]);
  });

  test("its actions can be undone, and its writers erased", async () => {
    const [{ action }] = await worker.rows("SELECT action FROM labels WHERE via = 'writer'");
    expect(await worker.admin("DELETE", `labels/${action}`)).toEqual({ undone: 2 });
    expect(await worker.admin("POST", "erasures", { author: "José" })).toEqual({ decisions: 1, labels: 1 });
    const corpus = releasedCorpus();
    await corpus.pull();
    expect(await labelsIn(corpus)).toBe("ham ham none spam ham none none none");
  });

  test("its log's sums come to nothing once it is pruned", expectSumsToComeOut);
});

describe("what the next release stored", { shuffle: false }, () => {
  const then = JSON.parse(unpacked("answers-2.json"));
  let host;
  beforeAll(async () => {
    host = await startHost();
    worker = await open(2, { webhookUrl: host.url });
    await worker.control({ now: then.at });
  });
  afterAll(() => Promise.all([worker.stop(), host.stop()]));

  test.each(Object.keys(then.answers))("GET %s answers as it did", async (path) => {
    const { warnings: _, ...answer } = then.answers[path];
    const { warnings: __, ...now } = await worker.admin("GET", path);
    // That release counted its one unconfirmed "Spam" as a label.
    if (now.leftOut) now.leftOut.notSampled++;
    if (now.corrections) now.corrections.others++;
    // It may say more.
    expect(now).toMatchObject(answer);
  });

  test("its export, rules, lessons and moderator's key are as they were", async () => {
    expect(await worker.exported("?unlabelledDays=3650")).toEqual(exportedBy2());
    // The labels are learnt again, and now blame a post's pitch. So only the live term's size may differ.
    while (await isLearning(worker)) await worker.tick();
    for (const { post, verdict, logOdds } of then.tries) {
      const now = await worker.admin("POST", "try", post);
      const own = now.logOdds - (now.partitions.live ?? 0);
      expect(now.verdict).toBe(verdict);
      expect(Math.abs(now.logOdds - logOdds)).toBeLessThan(0.2 + 0.25 * Math.abs(logOdds - own));
    }
    expect((await worker.send("GET", "/v1/admin/rules", undefined, then.moderatorKey)).status).toBe(200);
  });

  test("its waiting webhooks are sent as it would have sent them", async () => {
    await worker.prune();
    await worker.tick();
    const byId = (events) => events.toSorted((a, b) => a.id.localeCompare(b.id));
    expect(byId(host.requests.map(({ event, headers }) => ({ id: headers["webhook-id"], body: event })))).toEqual(
      byId(then.events),
    );
  });

  test("a rule is still one with its twin, and an account that only feedback named is erased", async () => {
    const [{ id, action, kind, value, blog }] = then.answers.rules.rules.filter((rule) => rule.blog);
    expect((await worker.admin("POST", "rules", { action, kind, value, blog })).id).toBe(id);
    expect((await worker.admin("POST", "erasures", { author: "Kit" })).labels).toBe(0);
    expect((await worker.admin("POST", "erasures", { authorId: "u3" })).labels).toBe(1);
  });

  test("its log's sums come to nothing once it is pruned", expectSumsToComeOut);
});
