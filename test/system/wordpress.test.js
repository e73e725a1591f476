import { afterAll, beforeAll, expect, test } from "vitest";
import { freePort } from "../support/cli.js";
import { AKISMET_KEY } from "../support/client.js";
import { startWithDatabase } from "../support/database.js";
import { HAM, SPAM } from "../support/posts.js";
import { startWordPress, stopWordPress } from "../support/wordpress.js";

let worker;
let site;
beforeAll(async () => {
  worker = await startWithDatabase();
  site = await startWordPress(worker.origin);
});
afterAll(() => Promise.all([worker.stop(), stopWordPress()]));

const adminPage = async (path, fields) => (await site.asAdmin(`/wp-admin/${path}`, fields)).text();
const statusOf = (id) => site.php(`return wp_get_comment_status(${id});`);
const postStatus = (id) => site.php(`return get_post_status(${id});`);
const labelOf = async (text) => (await worker.exported()).find(({ content }) => content.includes(text));

async function comment(content) {
  const response = await site.asVisitor("/wp-comments-post.php", {
    comment_post_ID: 1,
    author: "Visitor",
    email: "visitor@mail.example",
    comment: content,
  });
  return Number(/comment-(\d+)/.exec(response.headers.get("location"))[1]);
}

/** Follows the link that a moderator clicks in the list of comments. */
async function moderate(id, list, action) {
  const page = (await adminPage(`edit-comments.php?comment_status=${list}`)).replace(/&#038;|&amp;/g, "&");
  await adminPage(new RegExp(`comment\\.php\\?c=${id}&action=${action}&_wpnonce=\\w+`).exec(page)[0]);
}

/** As the block editor saves. */
async function save(fields, id = "") {
  const nonce = await adminPage("admin-ajax.php?action=rest-nonce");
  return (
    await site.asAdmin(
      `/index.php?rest_route=/wp/v2/posts${id && `/${id}`}`,
      { status: "publish", ...fields },
      { "X-WP-Nonce": nonce },
    )
  ).json();
}

test("WordPress cannot reach the outside", async () => {
  expect(await site.php("return (new WP_Http())->block_request('https://rest.akismet.com/1.1/verify-key');")).toBe(
    true,
  );
});

test("Akismet's own form refuses a wrong key, and accepts and keeps ours", async () => {
  const enter = async (key) => {
    const page = await adminPage("options-general.php?page=akismet-key-config");
    const [, _wpnonce] = /name="_wpnonce" value="(\w+)"/.exec(page);
    await adminPage("options-general.php?page=akismet-key-config", { action: "enter-key", key, _wpnonce });
    await adminPage("options-general.php?page=akismet-key-config");
    return site.php("return get_option('wordpress_api_key');");
  };
  expect(await enter("000000000000")).toBeFalsy();
  expect(await enter(AKISMET_KEY)).toBe(AKISMET_KEY);
});

test('a spam comment lands in Spam, and "Not spam" arrives as a label', async () => {
  const id = await comment(SPAM.content);
  expect(await statusOf(id)).toBe("spam");
  await moderate(id, "spam", "unspamcomment");
  expect(await labelOf("casino bonus")).toMatchObject({
    proposedLabel: "ham",
    source: "site",
    author: "Visitor",
    type: "comment",
  });
  expect(JSON.stringify([await worker.rows("SELECT * FROM decisions"), await worker.exported()])).not.toContain(
    "mail.example",
  );
});

test("a real comment is published, and a doubtful one is held", async () => {
  expect(await statusOf(await comment(HAM.content))).toBe("approved");
  const doubtful = "бонус 5000 http://win.example";
  expect((await worker.admin("POST", "try", { content: doubtful, author: "Visitor" })).verdict).toBe("review");
  expect(await statusOf(await comment(doubtful))).toBe("unapproved");
});

test("a spam post is held, on publishing and on editing, until the host releases it", async () => {
  const held = await save({ title: "Bonus", content: SPAM.content });
  expect([held.status, held.content.raw]).toEqual(["pending", SPAM.content]);
  expect(await adminPage("edit.php")).toContain("Held as spam");
  expect((await save({}, held.id)).status).toBe("publish");
  expect((await worker.exported()).at(-1)).toMatchObject({ title: "Bonus", type: "blog-post", proposedLabel: "ham" });

  expect((await save({ content: `${SPAM.content}.` }, held.id)).status).toBe("publish");

  const rewritten = await save({ content: `${SPAM.content} first` });
  await save({ content: `${SPAM.content} second`, status: "draft" }, rewritten.id);
  expect((await save({}, rewritten.id)).status).toBe("pending");
  expect((await save({ excerpt: SPAM.content, content: "Hi" })).status).toBe("pending");
  expect(
    await site.php(
      `return get_post_status(wp_insert_post(['post_type' => 'wp_block', 'post_status' => 'publish', 'post_content' => '${SPAM.content}']));`,
    ),
  ).toBe("pending");

  const honest = await save({ title: "Jam", content: HAM.content });
  expect(honest.status).toBe("publish");
  expect((await save({ content: SPAM.content }, honest.id)).status).toBe("pending");
});

test("with the Worker down nothing is lost, and all is checked once it is back", async () => {
  const published = await comment(`${HAM.content} Again.`);
  site.pointAt(`http://127.0.0.1:${await freePort()}`);
  const comments = [await comment(`${SPAM.content} today`), await comment(`${HAM.content} Later.`)];
  const post = await save({ title: "While down", content: SPAM.content });
  await moderate(published, "approved", "spamcomment");
  expect([...(await Promise.all(comments.map(statusOf))), post.status, await labelOf("Again.")]).toEqual([
    "unapproved",
    "unapproved",
    "publish",
    undefined,
  ]);

  site.pointAt(worker.origin);
  await site.php(`foreach (_get_cron_array() as $hooks) foreach ($hooks as $hook => $events) foreach ($events as $event)
    if (preg_match('/^splogsieve|akismet_schedule_cron_recheck/', $hook)) do_action_ref_array($hook, $event['args']);`);
  expect([...(await Promise.all(comments.map(statusOf))), await postStatus(post.id)]).toEqual([
    "spam",
    "approved",
    "pending",
  ]);
  expect(await labelOf("Again.")).toMatchObject({ label: "spam" });
});

test("a refused key shows as a notice", async () => {
  expect(await adminPage("edit.php")).not.toContain("refuses the Akismet key");
  await site.php("update_option('wordpress_api_key', 'ffffffffffff');");
  await save({ content: HAM.content });
  expect(await adminPage("edit.php")).toContain("refuses the Akismet key");
});
