// A key for one blog.
import { afterAll, expect, test } from "vitest";
import { ADMIN_KEY } from "../support/client.js";
import { doubtfulPosts } from "../support/console.js";
import { startHost } from "../support/host.js";
import { HAM, SPAM } from "../support/posts.js";
import { useServer } from "../support/writers.js";

let host;
const server = useServer(async () => {
  host = await startHost();
  return { config: { webhookUrl: host.url } };
});
afterAll(() => host.stop());
const held = doubtfulPosts(12, ["Visitor"]);

let blogs = 0;
/** A blog with a key, a held comment and a blocked post of its own. */
async function newBlog() {
  const blog = `own${blogs++}.example`;
  const { key } = await server.admin("POST", "moderators", { name: blog, blog: `https://www.${blog}/` });
  const posts = [
    { ...held.pop(), author: "Visitor", blog },
    { ...SPAM, type: "blog-post", blog },
  ];
  const items = [];
  for (const { decision } of await server.scoreAll(posts)) items.push(await server.admin("GET", `posts/${decision}`));
  const send = async (method, path, body) => {
    const response = await server.send(method, path.startsWith("/") ? path : `/v1/admin/${path}`, body, key);
    const text = await response.text();
    return { status: response.status, text, ...JSON.parse(text) };
  };
  return { blog, comment: items[0], own: items[1], send };
}

const everything = async () => {
  await server.control();
  return Promise.all(
    ["labels", "decisions", "rules", "moderators", "lessons", "writers"].map((table) =>
      server.rows(`SELECT * FROM ${table}`),
    ),
  );
};

test("on every route, it sees and changes nothing of another blog's", async () => {
  const [mine, theirs] = [await newBlog(), await newBlog()];
  const { decision, key, post } = theirs.comment;
  const actions = [
    (await theirs.send("POST", "labels", { decision, label: "spam" })).action,
    // A moderator's action on both blogs.
    (await server.admin("POST", "labels/batch", { label: "spam", posts: [mine.own, theirs.own] })).action,
  ];
  const label = "ham";
  const named = [
    { decision },
    { post },
    { decision: mine.comment.decision, post },
    { decision, post: mine.comment.post },
  ];
  const searches = [
    "",
    `blog=${theirs.blog}`,
    `q=${theirs.blog}`,
    "author=Visitor",
    `writer=${theirs.own.writer.key}`,
    "label=spam",
    `like=${theirs.own.likeness}`,
  ];
  const refused = {
    "POST /v1/feedback": named.map((one) => ({ ...one, label })),
    "POST /v1/admin/labels": [...named, { key }, { decision: mine.comment.decision, wholeWriter: true }].map((one) => ({
      ...one,
      label,
    })),
    "POST /v1/admin/labels/batch": [
      ...[
        [{ key }],
        [mine.comment, { key, decision }],
        [{ key, decision: mine.comment.decision }],
        [{ key: mine.comment.key, decision }],
      ].map((posts) => ({ label, posts })),
      { label, posts: [mine.comment], wholeWriter: true },
    ],
    "POST /v1/admin/try": [post, HAM],
    "POST /v1/admin/rescore": [{ decisions: [mine.comment.decision, decision] }],
    "GET /v1/decisions/{id}": [decision],
    "GET /v1/admin/posts/{reference}": [decision, key],
    "DELETE /v1/admin/labels/{action}": actions,
    "POST /v1/admin/labels/{action}/redo": actions,
  };
  const answered = {
    "GET /v1/admin/overview": [""],
    "GET /v1/admin/counts": [""],
    "GET /v1/admin/actions": ["", `writer=${theirs.own.writer.key}`, ...actions.map((action) => `action=${action}`)],
    "GET /v1/admin/queue": ["queue", "held", "sample", "proposed", "spam", "allow", "all"].flatMap((view) =>
      searches.map((search) => `view=${view}&${search}`),
    ),
  };
  const before = await everything();
  const { paths } = await (await server.send("GET", "/openapi.json")).json();
  const guarded = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { security }]) =>
      security.length > 0 ? [[method.toUpperCase(), path]] : [],
    ),
  );
  expect(guarded.length).toBeGreaterThan(30);
  for (const [method, path] of guarded) {
    const route = `${method} ${path}`;
    for (const given of refused[route] ?? answered[route] ?? [method === "POST" ? {} : "1"]) {
      const address = path.includes("{")
        ? path.replace(/\{\w+\}/, given)
        : method === "GET"
          ? `${path}?${given}`
          : path;
      const { status, text } = await mine.send(method, address, method === "POST" ? given : undefined);
      expect(answered[route] ? [200] : refused[route] ? [403, 404] : [403], `${route} ${text}`).toContain(status);
      for (const secret of [theirs.blog, decision, key, theirs.own.key]) expect(text, route).not.toContain(secret);
    }
  }
  expect(await everything()).toEqual(before);
  expect(JSON.parse((await mine.send("GET", "counts")).text)).toEqual({ held: 1 });
  expect((await mine.send("GET", "overview")).models).toEqual([]);
});

test("an owner works its own queue, and that teaches nothing", async () => {
  const { blog, comment, send } = await newBlog();
  const listed = async () => (await send("GET", "queue?view=held")).items.map(({ key }) => key);
  const elsewhere = async () => (await server.tried({ ...comment.post, blog: "elsewhere.example" })).logOdds;
  const before = await elsewhere();
  expect(await listed()).toEqual([comment.key]);
  const { action, labelled } = await send("POST", "labels/batch", { label: "ham", fromQueue: true, posts: [comment] });
  expect([labelled, await listed(), await elsewhere(), (await server.tried(comment.post)).verdict]).toEqual([
    1,
    [],
    before,
    "allow",
  ]);
  expect(await send("GET", `/v1/decisions/${comment.decision}`)).toMatchObject({ label: "ham", source: "site" });
  await server.control();
  expect(host.taken.filter((event) => event.blog === blog)).toMatchObject([
    { label: "ham", source: "site", byOwner: true },
  ]);
  const line = (await server.exported()).find((one) => one.blog === blog);
  expect([line.label, line.proposedLabel, line.history[0].via]).toEqual([undefined, "ham", "owner"]);
  expect((await send("GET", "actions")).actions).toMatchObject([{ action, by: blog }]);
  expect([(await send("DELETE", `labels/${action}`)).undone, await listed()]).toEqual([1, [comment.key]]);
});

test("it cannot overrule a moderator, nor publish its blog's own blocked post", async () => {
  const { comment, own, send } = await newBlog();
  await server.feedback({ decision: comment.decision, label: "spam" }, ADMIN_KEY);
  expect(await send("POST", "/v1/feedback", { decision: comment.decision, label: "ham" })).toMatchObject({
    label: "spam",
    source: "moderator",
  });
  expect((await send("POST", "labels/batch", { label: "ham", posts: [own] })).proposed).toBe(true);
  expect([(await send("GET", `/v1/decisions/${own.decision}`)).label, (await server.tried(own.post)).verdict]).toEqual([
    undefined,
    "review",
  ]);
  expect((await server.admin("GET", "queue?view=proposed")).items.map(({ key }) => key)).toContain(own.key);
});

test("it cannot dismiss a reader's report", async () => {
  const { comment, send } = await newBlog();
  const { decision } = comment;
  await send("POST", "labels", { decision, label: "ham" });
  expect(await (await server.post("/v1/report", { decision })).json()).toEqual({ decision, listed: true });
  await send("POST", "labels", { decision, label: "spam" });
  expect((await send("GET", "counts")).held).toBe(0);
});

test("a misspelt or empty blog makes no key", async () => {
  for (const more of [{ site: "a.example" }, { blog: " " }, { blog: null }])
    await expect(server.admin("POST", "moderators", { name: "Slip", ...more })).rejects.toThrow(/^400/);
});
