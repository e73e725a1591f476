// One post's labels, from files, sites and moderators, as they reach the corpus.
import { readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { LABELS } from "../../shared/post/post.ts";
import { mergeRows } from "../../trainer/corpus/merge.ts";
import { readRows } from "../../trainer/corpus/read.ts";
import { ADMIN_KEY } from "../support/client.js";
import { corpusBeside } from "../support/corpus-sync.js";
import { fileWith, toLines } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";

let worker;
let corpus;
beforeAll(async () => {
  worker = await startWithDatabase({ config: { liveLearning: false } });
});
afterAll(() => worker.stop());
async function startAfresh() {
  await worker.clear();
  corpus = corpusBeside(worker);
}
beforeEach(startAfresh);

const post = { blog: "a.example", content: "x" };
const moderate = async (label, what = post) => (await worker.admin("POST", "labels", { post: what, label })).action;

test("an undone label gives the file's back, and an older export does not revive it", async () => {
  await corpus.import([{ ...post, label: "ham" }]);
  const action = await moderate("spam");
  const older = await worker.exported();
  await corpus.pull();
  expect(await corpus.labels()).toEqual({ x: "spam" });
  await worker.admin("DELETE", `labels/${action}`);
  await corpus.pull();
  await corpus.import(older);
  expect(await corpus.labels()).toEqual({ x: "ham" });
});

test.each([
  ["moderator", ADMIN_KEY],
  ["site", undefined],
])("a %s's correction outlasts the same file, and the next day's export", async (_, key) => {
  const file = [{ ...post, label: "spam" }];
  await corpus.import(file);
  await worker.feedback({ post, label: "ham" }, key);
  await corpus.pull();
  expect(await corpus.import(file)).toContain("1 of these labels do not stand");
  await corpus.import([...file, { content: "y", label: "ham" }]);
  expect(await corpus.labels()).toEqual({ x: "ham", y: "ham" });
});

test("a file overturns a site's label, until the site says it again", async () => {
  await worker.feedback({ post, label: "spam" });
  await corpus.pull();
  await corpus.import([{ ...post, label: "ham" }]);
  await corpus.pull();
  expect(await corpus.labels()).toEqual({ x: "ham" });
  await worker.feedback({ post, label: "spam" });
  await corpus.pull();
  expect(await corpus.labels()).toEqual({ x: "spam" });
});

test("a site's label that is sent again between pulls, and then undone, leaves the corpus", async () => {
  const exports = [];
  for (const _ of [1, 2, 3]) {
    await worker.control({ skew: 1 });
    await worker.feedback({ post, label: "spam" });
    exports.push(await worker.exported());
    await corpus.pull();
  }
  const [{ action }] = (await worker.admin("GET", "actions")).actions;
  await worker.admin("DELETE", `labels/${action}`);
  await corpus.pull();
  expect(await corpus.labels()).toEqual({ x: undefined });
  for (const older of exports) await corpus.import(older);
  expect(await corpus.labels()).toEqual({ x: undefined });
});

test("a wrong --label is put right by importing the file again", async () => {
  for (const label of ["ham", "spam", "ham"]) {
    await corpus.import([post], { label });
    expect(await corpus.labels()).toEqual({ x: label });
  }
});

test("a label that is changed in the corpus file stands", async () => {
  await moderate("spam");
  await corpus.pull();
  writeFileSync(corpus.path, readFileSync(corpus.path, "utf8").replace('"label":"spam"', '"label":"ham"'));
  await corpus.pull();
  expect(await corpus.labels()).toEqual({ x: "ham" });
});

test.each(["attachment", "wp_block", "note", "revision"])("feedback of type %s trains", async (type) => {
  await worker.feedback({ post: { ...post, type }, label: "spam" });
  await corpus.pull();
  await corpus.import([]);
  expect(await corpus.labels()).toEqual({ x: "spam" });
});

test.each([
  ["as it is", (text) => text],
  ["with CR LF", (text) => text.replaceAll("\n", "\r\n")],
  ["after an empty line", (text) => `\n${text}`],
])("a correction of a very long post, sent %s, reaches its row and no other", async (_, sent) => {
  const long = "A line of a very long post.\n".repeat(9000);
  await corpus.import([`${long}one`, `${long}two`].map((content) => ({ content, label: "spam" })));
  await moderate("ham", { content: sent(`${long}one`) });
  await corpus.pull();
  expect(Object.entries(await corpus.labels()).map(([text, label]) => `${text.slice(-3)} ${label}`)).toEqual([
    "one ham",
    "two spam",
  ]);
});

test("train reads a corpus and an export together as import would merge them", async () => {
  await moderate("ham");
  const paths = [
    fileWith("a.jsonl", toLines(await worker.exported())),
    fileWith("b.csv", "blog,text,label\na.example,x,spam\n"),
  ];
  for (const order of [paths, paths.toReversed()])
    expect(mergeRows(await readRows(order))).toMatchObject([{ label: "ham" }]);
});

const POSTS = ["p", "q", "r"].map((name) => ({ type: "comment", blog: "a.example", author: name, content: name }));
const FILES = [
  { p: "spam", q: "spam" },
  { p: "ham", r: "spam" },
  { p: "spam", q: "ham", r: "ham" },
];

/** The documented rules, with a counter for a clock. */
class PlainModel {
  now = 0;
  inWorker = [];
  pulled = [];
  fromFiles = [];
  erased = { inWorker: new Set(), inCorpus: new Set() };
  seenFiles = new Set();
  inCorpus = new Set();

  standing(name) {
    const events = [...this.fromFiles, ...this.pulled].filter((event) => event.name === name && !event.undone);
    const moderators = events.filter(({ source }) => source === "moderator");
    return (moderators.length > 0 ? moderators : events).sort((a, b) => a.at - b.at).at(-1)?.label;
  }

  import(file) {
    if (this.seenFiles.has(file)) return;
    this.seenFiles.add(file);
    for (const [name, label] of Object.entries(file)) {
      this.inCorpus.add(name);
      const last = this.fromFiles.findLast((event) => event.name === name);
      if (last?.label === label) continue;
      const overturns = (this.standing(name) ?? label) !== label;
      this.fromFiles.push({ name, label, source: "file", at: overturns ? ++this.now : (last?.at ?? 0) });
    }
  }

  label(name, label, source, action) {
    if (this.erased.inWorker.has(name)) return;
    const last = this.inWorker.findLast((event) => event.name === name && event.source === source && !event.undone);
    if (source === "site" || last?.label !== label) this.inWorker.push({ name, label, source, action, at: ++this.now });
  }

  pull() {
    this.pulled = structuredClone(this.inWorker);
    this.erased.inCorpus = new Set(this.erased.inWorker);
    for (const { name } of this.pulled) this.inCorpus.add(name);
  }

  labels() {
    const names = [...this.inCorpus].filter((name) => !this.erased.inCorpus.has(name));
    return Object.fromEntries(names.map((name) => [name, this.standing(name)]));
  }
}

const pick = fc.nat(11);
const event = fc.oneof(
  { weight: 3, arbitrary: fc.record({ does: fc.constant("import"), pick }) },
  {
    weight: 6,
    arbitrary: fc.record({ does: fc.constantFrom("moderator", "site"), pick, label: fc.constantFrom(...LABELS) }),
  },
  { weight: 3, arbitrary: fc.record({ does: fc.constant("undo"), pick }) },
  { weight: 4, arbitrary: fc.record({ does: fc.constant("pull") }) },
  { weight: 1, arbitrary: fc.record({ does: fc.constantFrom("erase", "import an old export"), pick }) },
);

test("any run of imports, labels, undos, erasures and pulls leaves the labels that a plain model does", async () => {
  const play = async (events) => {
    await startAfresh();
    await corpus.import([]);
    const model = new PlainModel();
    const [actions, exports] = [[], [[]]];
    for (const { does, pick = 0, label } of [...events, { does: "pull" }]) {
      const one = { ...POSTS[pick % POSTS.length], date: "2020-01-01" };
      if (does === "import") {
        const file = FILES[pick % FILES.length];
        await corpus.import(
          POSTS.filter(({ content }) => file[content]).map((row) => ({ ...row, label: file[row.content] })),
        );
        model.import(file);
      } else if (does === "site") {
        await worker.feedback({ post: one, label });
        model.label(one.content, label, "site");
      } else if (does === "moderator") {
        actions.push(await moderate(label, one));
        model.label(one.content, label, "moderator", actions.at(-1));
      } else if (does === "undo" && actions.length > 0) {
        const action = actions[pick % actions.length];
        await worker.admin("DELETE", `labels/${action}`);
        for (const given of model.inWorker) given.undone ||= given.action === action;
      } else if (does === "erase") {
        await worker.admin("POST", "erasures", { author: one.author, blog: one.blog });
        model.erased.inWorker.add(one.content);
      } else if (does === "pull") {
        exports.push(await worker.exported());
        await corpus.pull();
        model.pull();
      } else if (does === "import an old export") await corpus.import(exports[pick % exports.length]);
      expect(await corpus.labels()).toEqual(model.labels());
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(event, { minLength: 10, maxLength: 20 }), play), {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.RUNS ?? 12),
    endOnFailure: true,
  });
});
