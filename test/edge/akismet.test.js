import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { Author, Blog, CheckResult, Client, Comment } from "@cedx/akismet";
import { AkismetClient } from "akismet-api";
import iconv from "iconv-lite";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { countsAsSpam } from "../../shared/scoring/binary-verdict.ts";
import { readRows } from "../../trainer/corpus/read.ts";
import { AKISMET_KEY, API_KEY } from "../support/client.js";
import { fileWith, toLines } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";
import { HAM, SPAM } from "../support/posts.js";

const blog = "https://site.example";
const user_ip = "203.0.113.9";
let worker;
beforeAll(async () => {
  worker = await startWithDatabase();
});
afterAll(() => worker.stop());
beforeEach(() => worker.clear());

const form = (fields) => new URLSearchParams({ api_key: AKISMET_KEY, blog, user_ip, ...fields }).toString();
const call = (name, fields, to = worker) => to.send("POST", `/1.1/${name}`, form(fields));
const answer = async (name, fields) => (await call(name, fields)).text();
const labels = async () =>
  (await worker.exported()).map(({ content, label, proposedLabel, source }) => ({
    content,
    label,
    proposedLabel,
    source,
  }));
const submitted = [
  { ...SPAM, proposedLabel: "spam", source: "site" },
  { ...HAM, proposedLabel: "ham", source: "site" },
];

test.each(["blog-post", "blog_post", "BlogPost", "forum-post"])(
  "an administrator's %s is scored",
  async (comment_type) =>
    expect(
      await answer("comment-check", { comment_type, user_role: "administrator", comment_content: SPAM.content }),
    ).toBe("true"),
);

test("text in another field is refused with its name, and a check with none gets a hint", async () => {
  for (const name of ["comment-check", "submit-spam"]) {
    const response = await call(name, { content: SPAM.content, comment_content: "" });
    expect([await response.text(), response.headers.get("X-akismet-debug-help")]).toEqual([
      "Missing required field: comment_content.",
      expect.stringContaining('not as "content"'),
    ]);
  }
  const { headers } = await call("comment-check", { comment_type: "signup", comment_author: "Al" });
  expect([headers.get("X-Splogsieve-Hint"), headers.has("X-akismet-debug-help")]).toEqual([
    expect.stringContaining("comment_content"),
    false,
  ]);
});

describe("akismet-api", () => {
  const clientWith = (key) =>
    Object.assign(new AkismetClient({ key, blog, protocol: "http", host: new URL(worker.origin).host }), {
      endpoint: `${worker.origin}/k/${key}/1.1/`,
    });

  test("verifies, checks and submits", async () => {
    const client = clientWith(AKISMET_KEY);
    expect([
      await client.verifyKey(),
      await client.checkSpam({ ...SPAM, ip: user_ip }),
      await client.checkSpam({ ...HAM, ip: user_ip }),
    ]).toEqual([true, true, false]);
    await client.submitSpam({ ...SPAM, ip: user_ip });
    await client.submitHam({ ...HAM, ip: user_ip });
    expect(await labels()).toEqual(submitted);
  });

  test("a wrong key is an error", async () => {
    expect(await clientWith("000000000000").verifyKey()).toBe(false);
    await expect(clientWith("000000000000").checkSpam({ ...HAM, ip: user_ip })).rejects.toThrow();
  });
});

describe("@cedx/akismet", () => {
  const clientWith = (key) => new Client(key, new Blog({ url: blog }), { baseUrl: worker.origin });
  const comment = ({ content }) => new Comment({ content, author: new Author({ ipAddress: user_ip }) });

  test("verifies, checks and submits", async () => {
    const client = clientWith(AKISMET_KEY);
    expect([
      await client.verifyKey(),
      await client.checkComment(comment(SPAM)),
      await client.checkComment(comment(HAM)),
    ]).toEqual([true, CheckResult.spam, CheckResult.ham]);
    await client.submitSpam(comment(SPAM));
    await client.submitHam(comment(HAM));
    expect(await labels()).toEqual(submitted);
  });

  test("a wrong key is an error", () =>
    expect(clientWith("000000000000").checkComment(comment(HAM))).rejects.toThrow(/SPLOGSIEVE_AKISMET_KEY/));
});

test("a check goes through the same scoring and log as /v1/score, and stores only the listed fields", async () => {
  const response = await call("comment-check", {
    comment_content: SPAM.content,
    comment_author: "A",
    comment_author_email: "a@mail.example",
    HTTP_COOKIE: "secret",
    is_test: "0",
  });
  const { headers } = response;
  expect([await response.text(), headers.get("X-Splogsieve-Verdict")]).toEqual(["true", "spam"]);
  expect([...headers.keys()].filter((name) => name.startsWith("x-akismet"))).toEqual(["x-akismet-guid"]);
  await worker.control();
  const post = { ...SPAM, type: "comment", blog, author: "A" };
  expect((await worker.rows("SELECT post FROM decisions")).map((row) => JSON.parse(row.post))).toEqual([post]);
  expect((await worker.scoreAndLog(post)).probability).toBe(Number(headers.get("X-Splogsieve-Probability")));

  const { id } = await worker.admin("POST", "rules", { action: "deny", kind: "author", value: "pest" });
  expect(await answer("comment-check", { comment_content: HAM.content, comment_author: "Pest", is_test: "1" })).toBe(
    "true",
  );
  await worker.admin("DELETE", `rules/${id}`);
});

test("the key may be a field, a path prefix or a subdomain, and only the Akismet key will do", async () => {
  const verify = async (url, body = "") => {
    const { host, pathname } = new URL(url);
    const sent = request(worker.origin + pathname, { method: "POST", headers: { host } }).end(body);
    return text((await once(sent, "response"))[0]);
  };
  expect(await verify("http://w.example/1.1/verify-key", `key=${AKISMET_KEY}`)).toBe("valid");
  expect(await verify(`http://w.example/k/${AKISMET_KEY}/1.1/verify-key`)).toBe("valid");
  expect(await verify(`http://${AKISMET_KEY}.w.example/1.1/verify-key`)).toBe("valid");
  expect(await verify("http://w.example/1.1/verify-key", `key=${API_KEY}`)).toBe("invalid");
  expect(JSON.parse(await answer("get-subscription")).status).toBe("active");
  expect([await answer("deactivate"), await answer("comment-check", { blog: "" })]).toEqual([
    "deactivated",
    "Missing required field: blog.",
  ]);
});

test("test values give their answers, and test calls store nothing", async () => {
  const spam = { comment_content: SPAM.content };
  expect(await answer("comment-check", { comment_author: "akismet-guaranteed-spam" })).toBe("true");
  expect(await answer("comment-check", { comment_author: "viagra-test-123" })).toBe("true");
  expect(await answer("comment-check", { comment_author_email: "akismet-guaranteed-spam@example.com" })).toBe("true");
  expect(await answer("comment-check", { ...spam, user_role: "editor,Administrator" })).toBe("false");
  expect((await call("comment-check", { is_test: "1", test_discard: "1" })).headers.get("X-akismet-pro-tip")).toBe(
    "discard",
  );
  expect((await call("comment-check", { ...spam, is_test: "true" })).headers.get("X-akismet-guid")).toMatch(
    /^[0-9a-f]{32}$/,
  );
  expect(await answer("submit-spam", { ...spam, is_test: "1" })).toBe("Thanks for making the web a better place.");
  const { decision } = await worker.scoreAndLog(HAM);
  expect([await worker.rows("SELECT id FROM decisions"), await labels()]).toEqual([[{ id: decision }], []]);
});

test("an administrator's blog post gets no pass", async () => {
  expect(
    await answer("comment-check", {
      comment_content: SPAM.content,
      comment_type: "blog-post",
      user_role: "administrator",
      is_test: "1",
    }),
  ).toBe("true");
});

test.each([
  ["spam", 0.2, [], true],
  ["allow", 0.99, [], false],
  ["review", 0.5, [], true],
  ["review", 0.49, [], false],
  ["review", 0.99, [{ code: "unfamiliar" }], false],
])("%s at %d with %j answers %s", (verdict, probability, reasons, expected) =>
  expect(countsAsSpam({ verdict, probability, reasons })).toBe(expected),
);

test.each(["Shift_JIS", "EUC-JP"])("a comment in %s scores the same as its UTF-8 twin", async (blog_charset) => {
  const text = "今すぐ無料登録〜！表示は1−2分、ﾎﾞｰﾅｽ100%+α";
  const probability = async (bytes) => {
    const escaped = Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, "0")}`).join("");
    return (
      await worker.send(
        "POST",
        "/1.1/comment-check",
        `${form({ blog_charset, is_test: "1" })}&comment_content=${escaped}`,
      )
    ).headers.get("X-Splogsieve-Probability");
  };
  // Windows' tables give the wave dash and the minus sign other code points.
  const legacy = iconv.encode(text.replace("〜", "～").replace("−", "－"), blog_charset);
  const expected = (await worker.admin("POST", "try", { content: text, type: "comment", blog })).probability;
  expect([await probability(legacy), await probability(Buffer.from(text))]).toEqual([
    String(expected),
    String(expected),
  ]);
});

test('"Not spam" trains only once a moderator confirms it, and never overrides one', async () => {
  const trainsAs = async () =>
    (await readRows([fileWith("labels.jsonl", toLines(await worker.exported()))])).map(({ label }) => label);
  await call("submit-ham", { comment_content: SPAM.content });
  expect(await trainsAs()).toEqual([undefined]);
  const { items } = await worker.admin("GET", "queue?view=proposed");
  await worker.admin("POST", "labels", { post: items[0].post, label: "ham" });
  await call("submit-spam", { comment_content: SPAM.content });
  expect([await trainsAs(), (await worker.admin("GET", "queue?view=proposed")).items]).toEqual([["ham"], []]);
});

test("a single site may trust its own ham, and observe-only answers false with the real verdict", async () => {
  const own = await startWithDatabase({ config: { trustAkismetHam: true, observeOnly: true } });
  await call("submit-ham", { comment_content: HAM.content }, own);
  const response = await call("comment-check", { comment_content: SPAM.content }, own);
  const seen = [await response.text(), response.headers.get("X-Splogsieve-Verdict"), await own.exported()];
  await own.stop();
  expect(seen).toMatchObject(["false", "spam", [{ label: "ham", source: "site" }]]);
});

test('an unconfirmed "Not spam" leaves a spam label standing', async () => {
  await worker.feedback({ post: { ...SPAM, blog }, label: "spam" });
  await call("submit-ham", { comment_content: SPAM.content });
  expect(await labels()).toEqual([{ ...SPAM, label: "spam", source: "site" }]);
  expect((await worker.admin("GET", "queue?view=proposed")).items).toHaveLength(1);
});
