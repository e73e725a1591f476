// test/formats/database-1.sql is what release 0.1.0's Worker stored for some model-written posts. Its `import` and `pull`
// wrote corpus-1-pulled.jsonl, and then two labels were undone. export-1.jsonl is its export after that.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { corpusBeside } from "../support/corpus-sync.js";
import { folderWith, readLines } from "../support/data.js";
import { startIsolates } from "../support/isolates.js";
import { MIGRATION_NAMES, migrate } from "../support/migrate.js";

let cluster;
let worker;
beforeAll(async () => {
  const model = JSON.parse(gunzipSync(readFileSync("test/formats/model-1.json.gz")));
  cluster = await startIsolates([{ model }], { migrations: MIGRATION_NAMES.slice(0, 1) });
  await cluster.db.exec(readFileSync("test/formats/database-1.sql", "utf8"));
  await migrate(cluster.db, MIGRATION_NAMES.slice(1));
  [worker] = cluster.isolates;
});
afterAll(() => cluster.stop());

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

  test("its actions can be undone, and its writers erased", async () => {
    const [{ action }] = await cluster.rows("SELECT action FROM labels WHERE via = 'writer'");
    expect(await worker.admin("DELETE", `labels/${action}`)).toEqual({ undone: 2 });
    expect(await worker.admin("POST", "erasures", { author: "José" })).toEqual({ decisions: 1, labels: 1 });
    const corpus = releasedCorpus();
    await corpus.pull();
    expect(await labelsIn(corpus)).toBe("ham ham none spam ham none none none");
  });
});
