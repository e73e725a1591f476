import { readFileSync } from "node:fs";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { ADMIN_KEY, AKISMET_KEY } from "../support/client.js";
import { corpusBeside } from "../support/corpus-sync.js";
import { startWithDatabase } from "../support/database.js";

const DAY = 86_400_000;
let worker;
let corpus;
beforeAll(async () => {
  worker = await startWithDatabase();
});
afterAll(() => worker.stop());
beforeEach(async () => {
  await worker.clear();
  await worker.rows("DELETE FROM rules");
  corpus = corpusBeside(worker);
});

const comment = (author, content, more) => ({ type: "comment", blog: "a.example", author, content, ...more });
const label = (post) => worker.feedback({ post, label: "ham" });
const erase = (whose) => worker.admin("POST", "erasures", whose);
/** What the Worker exports, and what the corpus has after a pull. */
async function texts() {
  await corpus.pull();
  const exported = (await worker.exported("?unlabelledDays=1")).flatMap(({ content }) => content ?? []);
  return { worker: exported.sort(), corpus: (await corpus.texts()).sort() };
}
const NOTHING = { worker: [], corpus: [] };

describe.each([
  ["a name", "Al"],
  ["no name", undefined],
])("a post with %s, sent first without an authorId, goes with the id that it then has", (_, author) => {
  const post = comment(author, "mine");
  const withId = { ...post, authorId: "u9" };
  test.each([
    ["in a file", () => corpus.import([withId]), ["mine"]],
    ["in feedback", () => label(withId), []],
    ["in the log", () => worker.scoreAndLog(withId), []],
  ])("%s", async (_, send, leftInWorker) => {
    await corpus.import([post]);
    await label(post);
    await corpus.pull();
    await send();
    await erase({ authorId: "u9" });
    expect(await texts()).toEqual({ worker: leftInWorker, corpus: [] });
  });
});

test("a labelled post keeps an identity that only the pruned log had", async () => {
  await worker.scoreAndLog(comment("Al", "mine", { authorId: "u9" }));
  await label(comment("Al", "mine"));
  await worker.prune(31 * DAY);
  await erase({ author: "Al" });
  expect(await texts()).toEqual({ worker: ["mine"], corpus: ["mine"] });
  expect(await erase({ authorId: "u9" })).toEqual({ decisions: 0, labels: 1 });
  expect(await texts()).toEqual(NOTHING);
});

test("no label brings an erased post back, and a later post is kept", async () => {
  const [logged, imported, dated] = ["logged", "imported", "dated"].map((text) => comment("Al", text));
  const { decision } = await worker.scoreAndLog(logged);
  await corpus.import([imported]);
  await erase({ author: "Al" });
  await corpus.pull();
  expect(await worker.feedback({ decision, post: logged, label: "ham" })).toMatchObject({
    stored: false,
    trainable: false,
  });
  await label({ ...dated, date: "2020-01-01 10:00:00" });
  const form = { api_key: AKISMET_KEY, blog: "a.example", comment_author: "Al", comment_content: "logged" };
  await worker.send("POST", "/1.1/submit-spam", String(new URLSearchParams(form)));
  const again = await worker.scoreAndLog(logged);
  expect(await worker.feedback({ decision: again.decision, label: "spam" })).toMatchObject({
    stored: true,
    trainable: false,
  });
  expect(await texts()).toEqual(NOTHING);
  expect(await worker.rows("SELECT post FROM labels")).toEqual([{ post: null }]);

  await label(imported);
  await label(comment("Al", "later"));
  await corpus.import([imported, comment("Al", "later in a file", { date: new Date(Date.now() + DAY).toISOString() })]);
  await corpus.pull();
  expect(await corpus.texts()).toEqual(["later in a file", "later"]);
});

test.each([
  ["NFC", "NFD"],
  ["NFD", "NFC"],
])("José in %s is erased in %s", async (sent, asked) => {
  await label(comment("José".normalize(sent), "one"));
  await corpus.import([comment("JOSÉ".normalize(sent), "two")]);
  await erase({ author: "José".normalize(asked) });
  expect(await texts()).toEqual(NOTHING);
});

test("a name takes one site's visitor, and never an account", async () => {
  for (const blog of ["a.example", "b.example", "c.example"])
    await label(comment("Alex", `account ${blog}`, { blog, authorId: blog }));
  for (const blog of ["a.example", "b.example"]) await label(comment("Alex", `visitor ${blog}`, { blog }));
  const before = await texts();
  const refusal = await worker.post("/v1/admin/erasures", { author: "Alex" }, ADMIN_KEY);
  expect(await refusal.json()).toMatchObject({ status: 400, field: "blog", sites: ["a.example", "b.example"] });
  expect(await texts()).toEqual(before);

  expect(await erase({ author: "alex", blog: "https://a.example/" })).toEqual({ decisions: 0, labels: 1 });
  await corpus.import([
    comment("Alex", "another Alex", { blog: "d.example" }),
    comment("Alex", "from wp-cli", { blog: undefined }),
  ]);
  const left = before.worker.filter((text) => text !== "visitor a.example");
  expect(await texts()).toEqual({ worker: left, corpus: [...left, "another Alex"].sort() });
});

describe("two accounts called John write the same comment on one blog", () => {
  const [first, second] = ["u1", "u2"].map((authorId) =>
    comment("John", "Great post!", { authorId, id: `by ${authorId}` }),
  );
  const ways = {
    "a site labels each": async (items) => {
      for (const { decision } of items) await worker.feedback({ decision, label: "ham" });
    },
    "feedback comes with each post": async () => {
      for (const post of [first, second]) await label(post);
    },
    "a moderator labels both at once": (posts) => worker.admin("POST", "labels/batch", { label: "ham", posts }),
  };

  test.each(
    Object.keys(ways).flatMap((way) => [
      [way, first, second],
      [way, second, first],
    ]),
  )("%s, and erasing one leaves the other's comment and label (%#)", async (way, erased, kept) => {
    for (const post of [first, second]) await worker.scoreAndLog(post);
    const listed = async () => (await worker.admin("GET", "queue?view=all")).items;
    await ways[way](await listed());
    await corpus.pull();
    expect(await erase({ authorId: erased.authorId })).toEqual({ decisions: 1, labels: 1 });
    expect(await listed()).toMatchObject([{ post: kept, label: "ham" }]);
    await corpus.pull();
    await corpus.import([erased]);
    expect(await corpus.labels()).toEqual({ "Great post!": "ham" });
    expect(readFileSync(corpus.path, "utf8") + JSON.stringify(await worker.exported())).not.toContain(erased.authorId);
    expect((await label(erased)).stored).toBe(false);
    await erase({ authorId: kept.authorId });
    expect(await texts()).toEqual(NOTHING);
  });

  test("one who writes it after the other's erasure is kept", async () => {
    await label(first);
    await erase({ authorId: "u1" });
    await corpus.pull();
    expect(await label(second)).toMatchObject({ stored: true, trainable: true });
    expect(await texts()).toEqual({ worker: ["Great post!"], corpus: ["Great post!"] });
  });
});

test.each([
  [{ blog: "jam.example" }, "blog=jam.example"],
  [{ blog: "https://www.jam.example/" }, "blog=www.jam.example"],
  [{ author: "山田 花子" }, "author=山田 花子"],
  [{ author: "山田\u3000花子", blog: "www.jam.example" }, "author=山田\u3000花子"],
])("%j takes what a search finds, and shows that first", async (whose, search) => {
  const spellings = [
    ["山田 花子", "jam.example"],
    ["山田\u3000花子", "www.jam.example"],
    ["山田花子", "http://WWW.jam.example/"],
  ];
  const posts = spellings.map(([author, blog], i) => comment(author, `post ${i}`, { blog }));
  for (const post of [...posts, comment("Al", "stays")]) await worker.scoreAndLog(post);
  await label(posts[0]);
  await corpus.import(posts.map((post) => ({ ...post, content: "only in a file" })));
  const found = async () =>
    (await worker.admin("GET", `queue?view=all&${search}`)).items.map(({ post }) => post.content).sort();
  const preview = await worker.admin("POST", "erasures/preview", whose);
  expect([preview.posts.map(({ content }) => content).sort(), await found()]).toEqual(
    Array(2).fill(["post 0", "post 1", "post 2"]),
  );
  for (const counts of [preview, await erase(whose)]) expect(counts).toMatchObject({ decisions: 3, labels: 1 });
  expect([await found(), await texts()]).toEqual([[], { worker: ["stays"], corpus: [] }]);
});

test.each([{ blog: "a.example" }, { authorId: "u9" }, { author: "Al" }])(
  "after a restore, pull erases %j again, and not what they wrote since",
  async (whose) => {
    const theirs = (content) => comment("Al", content, { authorId: whose.authorId });
    const writeOld = async () => {
      await label(theirs("labelled"));
      await worker.scoreAndLog(theirs("logged"));
    };
    await writeOld();
    await erase(whose);
    await corpus.pull();
    // As the backup had it, with a post that the log had dropped by the time of the erasure.
    await worker.clear();
    await worker.control({ skew: -DAY });
    await writeOld();
    await worker.scoreAndLog(theirs("pruned"));
    await worker.control({ skew: DAY + 1 });
    await label(theirs("later"));
    expect(await corpus.pull()).toContain("They took 3 logged posts and labels there");
    const exported = (await worker.exported("?unlabelledDays=9")).flatMap(({ content }) => content ?? []);
    expect([exported, await corpus.texts()]).toEqual([["later"], ["later"]]);
    expect(await corpus.pull()).not.toContain("They took");
  },
);

test("a name that only the corpus has is erased there if it is on one site", async () => {
  await corpus.import([comment("Al", "one"), comment("Bo", "two"), comment("Bo", "three", { blog: "b.example" })]);
  for (const author of ["Al", "Bo"]) await erase({ author });
  expect((await texts()).corpus).toEqual(["three", "two"]);
  expect(corpus.warnings).toEqual([expect.stringContaining("on 2 sites")]);
  await corpus.import([comment("Al", "one"), comment("Al", "another Al", { blog: "b.example" })]);
  expect(await corpus.texts()).toEqual(["two", "three", "another Al"]);
});

test("erasing a blog says that it took visitors' comments, and the rules that name a writer are listed", async () => {
  const rules = [];
  for (const [kind, value] of [
    ["blog", "a.example"],
    ["host", "a.example"],
    ["author", "Al"],
    ["authorId", "u9"],
    ["author", "Bo"],
  ])
    rules.push(await worker.admin("POST", "rules", { action: "deny", kind, value }));
  await label(comment("Al", "one", { blog: "b.example", authorId: "u9" }));
  await label(comment("Bo", "two"));
  await label({ type: "blog-post", blog: "a.example", content: "three" });
  expect((await erase({ authorId: "u9" })).rules).toEqual([rules[3], rules[2]]);
  expect(await erase({ blog: "https://a.example" })).toEqual({
    decisions: 0,
    labels: 2,
    rules: [rules[1], rules[0]],
    detail: "This took the comments that visitors left on the blog too: 1.",
  });
});

test("an erasure leaves nothing of the writer in any table but its own hashes", async () => {
  const { decision } = await worker.scoreAndLog(comment("Alicia", "my secret words", { authorId: "u9" }));
  await worker.admin("POST", "labels", { decision, label: "spam", fromQueue: true, wholeWriter: true });
  await worker.admin("GET", "comparison");
  const [{ sender, writer }] = await worker.rows("SELECT sender, writer FROM decisions");
  await erase({ authorId: "u9" });
  const tables = await worker.rows(
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_*' AND name NOT GLOB 'erase*' AND name != 'erasures'",
  );
  const all = JSON.stringify(await Promise.all(tables.map(({ name }) => worker.rows(`SELECT * FROM ${name}`))));
  expect(all).not.toMatch(new RegExp(["Alicia", "secret", writer, ...sender.split(" ")].join("|")));
});

test("an erasure of thousands of posts is exported whole", async () => {
  await erase({ authorId: "prolific" });
  const keys = range(4500).map((i) => i.toString(16).padStart(16, "0"));
  await worker.rows(
    "INSERT INTO erased_posts SELECT erasures.key, value FROM json_each(?), erasures",
    JSON.stringify(keys),
  );
  await erase({ authorId: "u9" });
  const lines = await worker.exported();
  expect([lines.flatMap(({ posts = [] }) => posts), new Set(lines.map(({ erased }) => erased)).size]).toEqual([
    keys,
    2,
  ]);
});
