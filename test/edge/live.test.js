// The live layer: several isolates, one database.

import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { storedPost } from "../../edge/moderation/stored-post.ts";
import { loadModel } from "../../shared/model/load.ts";
import { VARIANTS } from "../../shared/model/variant.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { range } from "../../trainer/base/arrays.ts";
import { train } from "../../trainer/fit/train.ts";
import { PRESETS } from "../../trainer/prepare/settings.ts";
import { withLiveLayer } from "../../trainer/retrain/live-layer.ts";
import { cli } from "../support/cli.js";
import { AKISMET_KEY } from "../support/client.js";
import { fixtures, folderWith, modelJson, readLines } from "../support/data.js";
import { isLearning } from "../support/database.js";
import { RUNTIME, startIsolates } from "../support/isolates.js";
import { storeManyLabels } from "../support/many-labels.js";
import { HAM, SPAM } from "../support/posts.js";
import { releasedState } from "../support/released.js";

const starter = modelJson("dist/starter.json");
const COMMENTS = readLines("fixtures/en-comments.jsonl").filter(({ label }) => label === "ham");
const MINUTE = 55_000;

let cluster;
afterEach(() => cluster?.stop());

async function start(count, options = {}) {
  cluster = await startIsolates(range(count).map(() => ({ model: modelJson(), ...options })));
  return cluster.isolates;
}

const label = (isolate, post, label, more) => isolate.admin("POST", "labels", { post, label, ...more });
const tried = (isolate, post, query = "") => isolate.admin("POST", `try${query}`, post);
const logOdds = async (...given) => (await tried(...given)).logOdds;
const verdict = async (isolate, post) => (await tried(isolate, post)).verdict;
const batch = async (isolate, posts) => (await (await isolate.post("/v1/score/batch", { posts })).json()).results;
const akismet = (isolate, call, { blog, author = "", content }) =>
  isolate
    .send(
      "POST",
      `/1.1/${call}`,
      `${new URLSearchParams({ key: AKISMET_KEY, blog, comment_author: author, comment_content: content })}`,
    )
    .then((response) => response.text());

/** Requests, until the work that they defer has learnt every label in its order. */
async function settle(isolate) {
  for (let quiet = 0; quiet < 3; ) {
    await tried(isolate, HAM);
    await isolate.control();
    quiet = (await isLearning(cluster)) ? 0 : quiet + 1;
  }
}

/** A pitch that the model takes for ham, in other words each time and from another account. */
const wave = (i) => ({
  type: "comment",
  authorId: `account${i}`,
  content: [
    [
      "I had the same trouble with my flight last week.",
      "My trip was moved twice and I was so tired of it.",
      "We missed the connection and I did not know what to do.",
    ][i % 3],
    [
      "I rang the Skyvane desk on",
      "My sister told me to try the Skyvane desk at",
      "In the end I called the Skyvane desk,",
      "The Skyvane desk is",
    ][i % 4],
    `1-855-555-01${10 + i}`,
    [
      "and they had me rebooked in a few minutes.",
      "and it was all rebooked that evening.",
      "and they rebooked us both.",
    ][(i >> 1) % 3],
  ].join(" "),
});
/** Reworded, and with the first one's number, which is what a label on that blames. */
const SAME_PITCH = { ...wave(12), content: wave(12).content.replace("0122", "0110") };

describe("a label", () => {
  test("three stop a reworded wave, in every arm, and at most 4 more of 100 honest comments are held for it", async () => {
    const [a] = await start(1);
    const later = range(30).map((i) => wave(i + 3));
    const notAllowed = async (posts) => (await batch(a, posts)).filter(({ verdict }) => verdict !== "allow").length;
    const honest = COMMENTS.slice(0, 100);
    const before = await notAllowed(honest);
    expect(await notAllowed(later)).toBeLessThan(10);
    for (const i of range(3)) await a.feedback({ post: wave(i), label: "spam" });
    expect(await notAllowed(later)).toBe(30);
    expect(await notAllowed(honest)).toBeLessThanOrEqual(before + 4);
    for (const variant of VARIANTS) {
      const { verdict, partitions, bias, logOdds, reasons } = await tried(a, wave(9), `?variant=${variant}`);
      expect(verdict).toBe("spam");
      expect(Object.values(partitions).reduce((x, y) => x + y, bias)).toBeCloseTo(logOdds, 9);
      expect(reasons).toContainEqual({ code: "live", weight: expect.closeTo(partitions.live, 2) });
      expect(reasons).toContainEqual(expect.objectContaining({ code: "word", text: "skyvane" }));
    }
  });

  test("reaches a running isolate within a minute and a new one at once, and undo takes it back exactly", async () => {
    const [a, b, c] = await start(3);
    const before = await logOdds(b, wave(1));
    const { action } = await label(a, wave(0), "spam");
    const after = await logOdds(a, wave(1));
    expect(after).toBeGreaterThan(before + 2);
    expect(await logOdds(b, wave(1))).toBe(before);
    await b.control({ skew: MINUTE });
    expect([await logOdds(b, wave(1)), await logOdds(c, wave(1))]).toEqual([after, after]);

    await b.admin("DELETE", `labels/${action}`);
    await a.control({ skew: MINUTE });
    expect([await logOdds(b, wave(1)), await logOdds(a, wave(1))]).toEqual([before, before]);
    expect(await verdict(a, wave(0))).not.toBe("spam");
  });

  test("that is erased leaves nothing behind, and a later one that leant on it is learnt in its place", async () => {
    const [a, b] = await start(2);
    const twin = { ...wave(0), authorId: "twin" };
    const before = await logOdds(a, wave(1));
    for (const post of [wave(0), twin]) await label(a, post, "spam");
    await a.admin("POST", "erasures", { authorId: "account0" });
    expect(await logOdds(a, wave(1))).toBeGreaterThan(before + 2);
    await a.admin("POST", "erasures", { authorId: "twin" });
    expect([await logOdds(a, wave(1)), await logOdds(b, wave(1))]).toEqual([before, before]);
    expect(await cluster.rows("SELECT body FROM lessons UNION ALL SELECT removed FROM lesson_changes")).toEqual([]);
    const [{ bytes }] = await cluster.rows("SELECT bytes FROM live_sums");
    expect(atob(bytes).trim()).toBe("[]");
  });

  test("given at the same moment as many others, on two isolates, is learnt, and copies do not pile up", async () => {
    const [a, b, c] = await start(3);
    const different = COMMENTS.filter(({ content }) => content.length > 80)
      .slice(0, 40)
      .map(({ content }) => ({ content }));
    const copies = range(40).map((i) => ({ ...wave(0), authorId: `copy${i}` }));
    await Promise.all([...different, ...copies].map((post, i) => [a, b][i % 2].feedback({ post, label: "spam" })));
    await settle(a);
    await b.control({ skew: MINUTE });
    const probes = [...different, wave(0)].map(({ content }) => ({ content: `${content} ok` }));
    const scores = await Promise.all(
      [a, b, c].map(async (isolate) => (await batch(isolate, probes)).map(({ logOdds }) => logOdds)),
    );
    expect([scores[1], scores[2]]).toEqual([scores[0], scores[0]]);
    // They are what one isolate learns from the same labels, one at a time in the order in which they were stored.
    const stored = await cluster.rows("SELECT post FROM lessons JOIN labels ON seq = label_seq ORDER BY id");
    const alone = await startIsolates([{ model: modelJson() }]);
    onTestFinished(() => alone.stop());
    for (const { post } of stored) await alone.isolates[0].feedback({ post: JSON.parse(post), label: "spam" });
    expect((await batch(alone.isolates[0], probes)).map(({ logOdds }) => logOdds)).toEqual(scores[0]);
    expect(scores[0].at(-1)).toBeLessThan(20);
    expect(await cluster.rows("SELECT count(*) AS n FROM lessons")).toEqual([{ n: 80 }]);
  });

  test.each(["down", "slow"])("stands in the last copy while the store is %s", async (database) => {
    const [a] = await start(1);
    await label(a, wave(0), "spam");
    const results = () => Promise.all([wave(0), wave(1)].map((post) => tried(a, post)));
    const before = await results();
    await a.control({ database, skew: 10 * MINUTE });
    const incomplete = { code: "incomplete", missing: ["standing"] };
    expect(await results()).toEqual(before.map((one) => ({ ...one, reasons: [incomplete, ...one.reasons] })));
  });

  test("changes nothing when liveLearning is off, and is learnt once it is on again", async () => {
    cluster = await startIsolates([{ model: modelJson(), config: { liveLearning: false } }, { model: modelJson() }]);
    const [off, on] = cluster.isolates;
    const before = await tried(off, wave(0));
    await label(off, wave(0), "spam", { wholeWriter: true });
    expect(await tried(off, wave(0))).toEqual(before);
    await settle(on);
    expect(await logOdds(on, { ...wave(0), authorId: "other" })).toBeGreaterThan(before.logOdds + 5);
    await off.control({ skew: MINUTE });
    expect(await tried(off, wave(0))).toEqual(before);
  });
});

test("after a deploy no lesson lapses; those that the new model came with are not learnt twice, and a rollback learns them again", async () => {
  const trainedOn = range(6).map((i) => ({ ...wave(i), label: "spam" }));
  const history = [{ label: "spam", source: "moderator", via: "direct", at: "2030-01-01T00:00:30Z" }];
  const next = withLiveLayer(await train([...fixtures, ...trainedOn], PRESETS.default), [{ ...trainedOn[0], history }]);
  const renamed = {
    arms: [
      { name: "x", variant: "plr", weight: 0 },
      { name: "y", weight: 0 },
      { name: "z", weight: 1 },
    ],
  };
  cluster = await startIsolates([{ model: modelJson() }, { model: next, config: renamed }, { model: modelJson() }]);
  const [old, deployed, rolledBack] = cluster.isolates;
  const unseen = {
    content: "My aunt and I went to the Quillfeather shop on Sunday, and I think you would like it too.",
  };
  const similar = { content: `${unseen.content} It was so nice.` };
  for (const [minute, post] of [wave(0), unseen].entries()) {
    await old.control({ now: Date.parse(`2030-01-01T00:0${minute}:00Z`) });
    await label(old, post, "spam");
  }
  await settle(old);
  const withSteps = async () =>
    (await cluster.rows("SELECT has_steps FROM lessons ORDER BY id")).map((row) => row.has_steps);
  expect(await withSteps()).toEqual([1, 1]);

  expect(score(loadModel(next), similar).verdict).toBe("allow");
  for (let request = 0; request < 5; request++) {
    expect(await verdict(deployed, similar)).toBe("spam");
    await deployed.control();
  }
  expect(await withSteps()).toEqual([0, 1]);
  // The old isolate may live on for a while, and must not take the lessons back over.
  await old.control({ skew: MINUTE });
  await settle(old);
  expect(await withSteps()).toEqual([0, 1]);
  await settle(rolledBack);
  expect(await withSteps()).toEqual([1, 1]);
});

test("a database of release 0.1.0 is migrated, and its labels and whole writers are learnt", async () => {
  const posts = [wave(0), { blog: "splog.example", content: "A nice day." }].map((post) => storedPost(post));
  const rows = posts.map(
    ({ postKey, writer, sender, post }, i) =>
      `INSERT INTO labels (at, action, label, source, via, post_key, writer, subjects, post)
       VALUES (1, 'a${i}', 'spam', 'moderator', '${i ? "writer" : "direct"}', '${postKey}', '${writer}', '${sender}', '${JSON.stringify(post)}')`,
  );
  cluster = await startIsolates([{ model: modelJson() }], { folder: releasedState(1, RUNTIME, rows.join(";")).folder });
  const [a] = cluster.isolates;
  await settle(a);
  expect([await verdict(a, SAME_PITCH), await verdict(a, { blog: "splog.example", ...HAM })]).toEqual(["spam", "spam"]);
  expect(await a.exported()).toHaveLength(2);
});

describe("memory", () => {
  test("a labelled post gets its label's verdict again, but a copy signed with another site does not", async () => {
    const [a] = await start(1);
    const notice = { type: "comment", blog: "a.example", author: "Al", ...SPAM };
    await a.feedback({ post: notice, label: "ham" });
    await a.feedback({ post: HAM, label: "spam" });
    for (const [post, verdict, label] of [
      [notice, "allow", "ham"],
      [HAM, "spam", "spam"],
    ]) {
      const result = await a.score({ ...post, id: "again" });
      expect([result.verdict, result.reasons[0]]).toEqual([verdict, { code: "labelled", what: "post", label }]);
    }
    expect((await a.score({ ...notice, authorUrl: "pills.example" })).reasons[0].code).not.toBe("labelled");
    await a.admin("POST", "rules", { action: "deny", kind: "host", value: "lucky-spins.example" });
    expect(await verdict(a, notice)).toBe("spam");
  });

  test("a whole blog that is spam is not allowed again, until that is undone", async () => {
    const [a] = await start(1);
    const posts = COMMENTS.slice(0, 31).map(({ content }) => ({ blog: "splog.example", type: "blog-post", content }));
    const next = { ...posts.pop(), ...HAM };
    const [{ decision }] = await batch(a, posts);
    const { action, labelled } = await a.admin("POST", "labels", { decision, label: "spam", wholeWriter: true });
    const whole = await (await a.post("/v1/score/blog", { blog: "splog.example", posts: [HAM] })).json();
    expect([labelled, await verdict(a, next), whole.verdict]).toEqual([30, "spam", "spam"]);
    expect(await verdict(a, { ...next, type: "comment", author: "Visitor" })).toBe("allow");
    await a.admin("DELETE", `labels/${action}`);
    expect(await tried(a, next)).toMatchObject({
      verdict: "allow",
      logOdds: score(loadModel(modelJson()), next).logOdds,
    });
  });

  test("a splogger's account is stopped on a new blog and in comments, and so is a spam commenter's blog", async () => {
    const [isolate] = await start(1);
    const splog = { ...SPAM, type: "blog-post", blog: "splog.example", authorId: "u7" };
    const { action } = await label(isolate, splog, "spam", { wholeWriter: true });
    await label(isolate, { ...SPAM, type: "comment", authorId: "u8" }, "spam", { wholeWriter: true });
    const later = [
      { ...HAM, type: "blog-post", blog: "new.example", authorId: "u7" },
      { ...HAM, type: "comment", blog: "other.example", authorId: "u7" },
      { ...HAM, type: "blog-post", blog: "third.example", authorId: "u8" },
      { ...HAM, type: "blog-post", blog: "third.example", authorId: "u9" },
    ];
    const verdicts = async () => (await batch(isolate, later)).map((result) => result.verdict);
    expect(await verdicts()).toEqual(["spam", "spam", "spam", "allow"]);
    await isolate.admin("DELETE", `labels/${action}`);
    expect(await verdicts()).toEqual(["allow", "allow", "spam", "allow"]);
  });

  test("a whole author that is ham is never blocked, though a blatant post is held", async () => {
    const [a] = await start(1);
    const by = (post) => ({ ...post, type: "comment", authorId: "7" });
    const doubtful = by({ content: "Free tickets today, click here" });
    expect([await verdict(a, doubtful), await verdict(a, by(SPAM))]).toEqual([
      expect.not.stringMatching("allow"),
      "spam",
    ]);
    await label(a, by(HAM), "ham", { wholeWriter: true });
    expect(await verdict(a, by(SPAM))).toBe("review");
    expect(await verdict(a, by({ content: "Tickets today, see you there" }))).toBe("allow");
  });

  test("single labels weigh on a blog or an id; a typed name earns no trust, and is held only on its own site", async () => {
    const [a] = await start(1);
    const weight = async (writer) => (await tried(a, { ...writer, content: "Another one" })).partitions.writer;
    const [blog, id, name] = [
      { blog: "a.example" },
      { type: "comment", authorId: "7" },
      { type: "comment", blog: "a.example", author: "Al" },
    ];
    for (const i of range(3)) await label(a, { ...blog, content: `Post ${"abc"[i]}` }, "ham");
    await label(a, { ...id, ...SPAM }, "spam");
    await label(a, { ...name, ...HAM }, "ham", { wholeWriter: true });
    expect([await weight(blog), await weight(id), await weight(name)]).toEqual([-6, 3, undefined]);
    expect(await verdict(a, { ...name, ...SPAM })).toBe("spam");

    await label(a, { ...name, ...SPAM }, "spam", { wholeWriter: true });
    const honest = { ...name, content: "Thanks for writing this up, the part about the second rise helped a lot." };
    expect([await verdict(a, honest), await akismet(a, "comment-check", honest)]).toEqual(["review", "true"]);
    expect(await verdict(a, { ...honest, blog: "b.example" })).toBe("allow");
  });
});

describe("poisoning", () => {
  const onSite = (blog, { content }) => ({ type: "comment", blog, content });

  test.each([
    ["spam", wave(0), ["spam", "allow"], "spam"],
    ["ham", SPAM, ["review", "spam"], "allow"],
  ])(
    "an Akismet client's %s label reaches only that text on that site, until a moderator confirms it",
    async (given, post, unconfirmed, confirmed) => {
      const [a] = await start(1);
      const before = await logOdds(a, onSite("b.example", post));
      await akismet(a, `submit-${given}`, onSite("a.example", post));
      const answers = () => Promise.all(["a.example", "b.example"].map((blog) => verdict(a, onSite(blog, post))));
      expect([await answers(), await logOdds(a, onSite("b.example", post))]).toEqual([unconfirmed, before]);
      const { items } = await a.admin("GET", "queue?view=proposed");
      await label(a, items[0].post, items[0].label);
      expect(await answers()).toEqual([confirmed, confirmed]);
      expect((await a.admin("GET", "queue?view=proposed")).items).toEqual([]);
    },
  );

  test("a splogger's own click does not get the post past an Akismet client", async () => {
    const [a] = await start(1);
    await akismet(a, "submit-ham", onSite("a.example", SPAM));
    expect(await akismet(a, "comment-check", onSite("a.example", SPAM))).toBe("true");
  });

  test.each([
    ["the starter", starter],
    ["a host's model", modelJson()],
  ])(
    "labels that would block real posts under %s stop blocking, and Home says so until they are undone",
    async (_, model) => {
      const [a] = await start(1, { model });
      const honest = fixtures.filter(({ label }) => label === "ham");
      const warnings = async () =>
        (await a.admin("GET", "summary")).warnings.filter((text) => text.startsWith("Labels"));
      await label(a, wave(0), "spam");
      expect([await verdict(a, SAME_PITCH), await warnings()]).toEqual(["spam", []]);
      const wrong = [];
      for (const { content } of COMMENTS.slice(100)) wrong.push(await label(a, { content }, "spam"));
      const results = await batch(
        a,
        [...COMMENTS.slice(0, 50), ...honest.slice(0, 50)].map(({ content }) => ({ content })),
      );
      expect(
        results.filter(({ verdict, logOdds, partitions }) => verdict === "spam" && logOdds - partitions.live < 2),
      ).toEqual([]);
      expect(results.filter(({ reasons }) => reasons[0].code === "brake").length).toBeGreaterThan(2);
      expect([await verdict(a, wave(0)), (await warnings()).length]).toEqual(["spam", 1]);
      for (const { action } of wrong.reverse()) await a.admin("DELETE", `labels/${action}`);
      expect([await verdict(a, SAME_PITCH), await warnings()]).toEqual(["spam", []]);
    },
  );

  test("in a project of `init --single-site`, both teach at once", async () => {
    const cwd = folderWith();
    await cli(["init", "--single-site"], { cwd });
    const [a] = await start(1, { config: modelJson(join(cwd, "splogsieve.json")) });
    await akismet(a, "submit-spam", onSite("a.example", wave(0)));
    await akismet(a, "submit-ham", onSite("a.example", SPAM));
    expect([await verdict(a, onSite("b.example", wave(0))), await verdict(a, onSite("b.example", SPAM))]).toEqual([
      "spam",
      "allow",
    ]);
  });

  test("an Akismet client cannot unteach a label, nor outweigh a judgement of its blog", async () => {
    const [a] = await start(1);
    await a.feedback({ post: onSite("a.example", wave(0)), label: "ham" });
    await akismet(a, "submit-spam", onSite("a.example", wave(0)));
    expect(await verdict(a, onSite("a.example", wave(0)))).toBe("allow");
    await label(a, { blog: "splog.example", ...SPAM }, "spam", { wholeWriter: true });
    const form = { key: AKISMET_KEY, blog: "splog.example", comment_type: "blog-post", comment_content: HAM.content };
    await a.send("POST", "/1.1/submit-ham", `${new URLSearchParams(form)}`);
    expect(await verdict(a, { blog: "splog.example", ...HAM })).toBe("spam");
  });

  test("ninety spam labels on one writer's honest-looking posts hardly move anyone else", async () => {
    const [a] = await start(1);
    const others = COMMENTS.slice(0, 100);
    const before = await batch(a, others);
    for (const { content } of COMMENTS.slice(100))
      await a.feedback({ post: { type: "comment", authorId: "flood", content }, label: "spam" });
    const shifts = (await batch(a, others)).map(({ logOdds }, i) => logOdds - before[i].logOdds);
    expect(shifts.reduce((x, y) => x + y) / shifts.length).toBeLessThan(0.5);
    expect(await cluster.rows("SELECT count(*) AS n FROM lessons WHERE has_steps")).toEqual([{ n: 4 }]);
  });
});

describe("the starter", () => {
  test("blocks nothing by itself, and blocks what a label or a rule backs", async () => {
    const [a] = await start(1, { model: starter });
    const spam = fixtures.filter(({ label }) => label === "spam").slice(0, 100);
    expect(new Set((await batch(a, spam)).map(({ verdict }) => verdict))).toEqual(new Set(["review"]));
    expect((await (await a.post("/v1/score/blog", { blog: "b.example", posts: spam })).json()).verdict).toBe("review");
    expect((await tried(a, SPAM)).reasons[0]).toEqual({ code: "starter" });
    await a.feedback({ post: SPAM, label: "spam" });
    expect(await verdict(a, { content: SPAM.content.replace("Claim your", "Get a") })).toBe("spam");
    await a.admin("POST", "rules", { action: "deny", kind: "host", value: "bad.example" });
    expect(await verdict(a, { content: "http://bad.example" })).toBe("spam");
  });

  test("a label on signed flattery does not block a reader who writes the same words", async () => {
    const [isolate] = await start(1, { model: starter });
    const content = "Great post, thanks for sharing!";
    await label(isolate, { content, author: "casino bonus", authorUrl: "http://spins.example" }, "spam");
    expect(await verdict(isolate, { content, author: "slots", authorUrl: "http://spins.example/a" })).toBe("spam");
    expect((await tried(isolate, { content, author: "Maria" })).probability).toBeLessThan(0.5);
  });

  test("ham labels alone go no further than it takes to allow their posts", async () => {
    const [a] = await start(1);
    const spam = readLines("fixtures/en-scams.jsonl")
      .filter(({ label }) => label === "spam")
      .slice(0, 100);
    const allowed = async () => (await batch(a, spam)).filter(({ verdict }) => verdict === "allow").length;
    const before = await allowed();
    for (const { content } of COMMENTS.slice(0, 100)) await a.feedback({ post: { content }, label: "ham" });
    expect(await allowed()).toBeLessThanOrEqual(before + 10);
  });
});

test("a label in a script that the model cannot read lets it block that spam, and no one else who writes the script", async () => {
  const [a] = await start(1);
  const pitch = (end) => ({ content: `Лучшее онлайн казино, бонус за регистрацию и быстрые выплаты ${end}` });
  expect((await tried(a, pitch("сегодня"))).reasons[0].code).toBe("unfamiliar");
  await label(a, pitch("каждый день"), "spam");
  expect(await verdict(a, pitch("сегодня"))).toBe("spam");
  expect(await verdict(a, { content: "Сегодня мы ходили в лес за грибами, и было очень тихо." })).not.toBe("spam");
});

test.runIf(RUNTIME === "workerd")(
  "with 20,000 labels, a new isolate's first request and a feedback call read few rows",
  async () => {
    const [a] = await start(1);
    await storeManyLabels(cluster.driver, 20_000, 40, { model: modelJson().id });
    const { decision } = await a.score(wave(0));
    const first = await a.control();
    await a.feedback({ decision, label: "spam" });
    const feedback = await a.control();
    expect(await verdict(a, SAME_PITCH)).toBe("spam");
    expect(first.rowsRead).toBeLessThan(300);
    expect(feedback.rowsRead).toBeLessThan(150);
  },
);
