import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { freePort } from "../support/cli.js";
import { ADMIN_KEY, AKISMET_KEY } from "../support/client.js";
import { folderWith, modelPath } from "../support/data.js";
import { HAM, SPAM } from "../support/posts.js";
import { serveIn } from "../support/serve.js";
import { startWordPress, stopWordPress } from "../support/wordpress.js";

let worker;
let site;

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
  await adminPage(
    new RegExp(`comment\\.php\\?(?:c=${id}&action=${action}|action=${action}&c=${id})&_wpnonce=\\w+`).exec(page)[0],
  );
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

async function judge(view, text, label) {
  const find = async () => (await worker.admin("GET", `queue?${new URLSearchParams({ view, text })}`)).items;
  await expect.poll(find).toHaveLength(1);
  const [{ key, decision, history }] = await find();
  const posts = [{ key, decision, seen: history.at(-1)?.seq }];
  return (await worker.admin("POST", "labels/batch", { label, posts })).action;
}
const delivered = () =>
  expect.poll(async () => (await worker.admin("GET", "summary")).undelivered.count, { timeout: 60_000 }).toBe(0);

const LINK = '<a href="http://denied.example/">a link</a>';

describe.each([
  ["one site", false],
  ["a network", true],
])("on %s", (_, network) => {
  beforeAll(async () => {
    const origin = `http://127.0.0.1:${await freePort()}`;
    // The address that the manual gives, under plain permalinks.
    const webhookUrl = origin + /`https:\/\/blog\.example(\/[^`]+)`/.exec(readFileSync("docs/akismet.md", "utf8"))[1];
    worker = await serveIn(folderWith({ "splogsieve.json": JSON.stringify({ webhookUrl }) }), ["--model", modelPath]);
    await worker.admin("POST", "rules", { action: "deny", kind: "host", value: "denied.example" });
    site = await startWordPress(worker.origin, { network, origin });
  });
  afterAll(() => Promise.all([worker.stop(), stopWordPress()]));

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

  test("Akismet's pages show no frame, and put the key in no address", async () => {
    const pages = await Promise.all(
      ["", "&view=stats"].map((view) => adminPage(`options-general.php?page=akismet-key-config${view}`)),
    );
    const leak = new RegExp(`<iframe|(?:src|href)=["'][^"']*${AKISMET_KEY}|connect to the Akismet servers`);
    expect(pages.map((page) => leak.exec(page)?.[0])).toEqual([undefined, undefined]);
    expect(pages[1].includes("The figures are in the splogsieve console.")).toBe(true);
    // This is how it tests each of Akismet's addresses.
    expect(await site.php("return Akismet::verify_key(Akismet::get_api_key(), '127.0.0.1');")).toBe("valid");
  });

  test("a comment arrives as it was typed, with its links", async () => {
    const typed = `It's at C:\\jam, see ${LINK}`;
    expect(await statusOf(await comment(typed))).toBe("spam");
    await expect.poll(async () => (await worker.admin("GET", "queue?view=spam")).items[0]?.post.content).toBe(typed);
  });

  test("a widget, a template or a menu that is spam is not shown, until the host releases it", async () => {
    const shown = () =>
      site.php(
        `register_sidebar(['id' => 'side']); ob_start(); foreach ([1, 2] as $n) (new WP_Widget_Custom_HTML())->display_callback(['before_widget' => '', 'after_widget' => '', 'before_title' => '', 'after_title' => ''], $n); return ob_get_clean();`,
      );
    await site.php(
      `update_option('widget_custom_html', [1 => ['content' => '${LINK}'], 2 => ['content' => '${HAM.content}'], '_multiwidget' => 1]);`,
    );
    const insert = (type, content) =>
      site.php(
        `kses_remove_filters(); return wp_insert_post(['post_type' => '${type}', 'post_title' => 'Footer', 'post_status' => 'publish', 'post_content' => '${content}']);`,
      );
    const parts = [
      await insert("wp_template_part", `<!-- wp:paragraph --><p>${LINK}</p><!-- /wp:paragraph -->`),
      await insert("wp_navigation", '<!-- wp:navigation-link {"label":"Shop","url":"http://denied.example/"} /-->'),
      await insert("wp_template", "<!-- wp:site-title /--><!-- wp:post-content /-->"),
    ];
    expect(await Promise.all(parts.map(postStatus))).toEqual(["draft", "draft", "publish"]);
    expect(await shown()).toContain(HAM.content);
    expect(await shown()).not.toContain("denied.example");

    const links = (await adminPage("index.php"))
      .replaceAll("&#038;", "&")
      .match(/admin-post\.php\?action=splogsieve_release[^"]+/g);
    expect(links).toHaveLength(3);
    for (const link of links) await adminPage(link);
    expect([await shown(), ...(await Promise.all(parts.map(postStatus)))]).toEqual([
      expect.stringContaining("denied.example"),
      "publish",
      "publish",
      "publish",
    ]);
    expect(await adminPage("index.php")).not.toContain("is held as spam");
  });

  test.runIf(network)(
    "a site where Akismet is off has its posts checked, and its owner cannot release one",
    async () => {
      const owner = await site.php(
        `$owner = wpmu_create_user('owner', 'password', 'owner@site.example'); wpmu_create_blog(DOMAIN_CURRENT_SITE, '/splog/', 'Splog', $owner);
         // WordPress drops the colon before the port.
         global $wpdb; $wpdb->update($wpdb->blogs, ['domain' => DOMAIN_CURRENT_SITE], ['blog_id' => 2]);
         update_blog_option(2, 'siteurl', '${site.origin}/splog'); return $owner;`,
      );
      const asOwner = (code) => site.php(`wp_set_current_user(${owner}); ${code}`, { path: "/splog/" });
      expect(
        await asOwner("return [get_current_blog_id(), class_exists('Akismet'), current_user_can('manage_options')];"),
      ).toEqual([2, false, true]);
      const publish = (id = 0) =>
        asOwner(
          `$id = wp_insert_post(['ID' => ${id}, 'post_status' => 'publish', 'post_content' => '${LINK}']); return [$id, get_post_status($id)];`,
        );
      const [id, status] = await publish();
      expect([status, await publish(id), await site.runEvents("/splog/")]).toEqual(["pending", [id, "pending"], []]);

      // With the key refused, tries come to an end.
      site.pointAt(worker.origin, { WPCOM_API_KEY: "ffffffffffff" });
      expect((await publish())[1]).toBe("publish");
      const scheduled = [];
      for (let run = 0; run < 10; run++) scheduled.push((await site.runEvents("/splog/")).length);
      expect(scheduled.join("")).toBe("1111111110");
      site.pointAt(worker.origin);
    },
  );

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
    expect(JSON.stringify([await worker.admin("GET", "queue?view=all"), await worker.exported()])).not.toContain(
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

  test("what a moderator decides in the console, or undoes, happens on the site", async () => {
    const doubtful = "бонус 7000 http://win.example";
    const ids = [await comment(doubtful), await comment("A lovely walk, we went on Sunday with the children.")];
    const post = await save({ title: "Raffle", content: `Our raffle: ${LINK}` });
    const statuses = async () => [...(await Promise.all(ids.map(statusOf))), await postStatus(post.id)];
    expect(await statuses()).toEqual(["unapproved", "approved", "pending"]);

    const actions = [];
    for (const [text, label] of Object.entries({ [doubtful]: "ham", "A lovely walk": "spam", "Our raffle": "ham" }))
      actions.push(await judge("all", text, label));
    await delivered();
    expect(await statuses()).toEqual(["approved", "spam", "publish"]);
    expect(await site.php(`return get_post(${post.id})->post_content;`)).toBe(`Our raffle: ${LINK}`);
    for (const action of actions) await worker.admin("DELETE", `labels/${action}`);
    await delivered();
    expect(await statuses()).toEqual(["unapproved", "approved", "pending"]);
    await judge("held", doubtful, "spam");
    await delivered();
    expect(await statusOf(ids[0])).toBe("spam");

    const unsigned = await site.asVisitor("/index.php?rest_route=/splogsieve/v1/webhook", { label: "ham" });
    expect(unsigned.status).toBe(401);
  });

  test("a post that a moderator holds and releases keeps its address and its date", async () => {
    const { id } = await save({
      title: "Plum jam",
      slug: "my-own-address",
      date: "2020-05-01T10:00:00",
      content: "The plums were ripe early this year, so we made jam.",
    });
    const state = () =>
      site.php(`$post = get_post(${id}); return "$post->post_status $post->post_name $post->post_date";`);
    const action = await judge("all", "The plums were ripe", "spam");
    await delivered();
    expect(await state()).toBe("pending my-own-address 2020-05-01 10:00:00");
    await worker.admin("DELETE", `labels/${action}`);
    await delivered();
    expect(await state()).toBe("publish my-own-address 2020-05-01 10:00:00");
  });

  test('"Not spam" waits for a moderator, who confirms it in the console', async () => {
    const content = "Win a free casino bonus today at our charity night! Click here: http://lucky-hall.example/join";
    const id = await comment(content);
    await moderate(id, "spam", "unspamcomment");
    expect([await statusOf(id), (await labelOf("charity night")).label]).toEqual(["unapproved", undefined]);
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      await page.goto(`${worker.origin}/console#key=${ADMIN_KEY}`);
      await page.getByRole("link", { name: "to confirm" }).click();
      await page.getByRole("link", { name: "charity night" }).click();
      await page.getByRole("button", { name: "Not spam", exact: true }).click();
      await page.getByText(/Labelled “Win a free casino.* not spam\./).waitFor();
    } finally {
      await browser.close();
    }
    await delivered();
    expect(await labelOf("charity night")).toMatchObject({ label: "ham", source: "moderator" });
    expect(await statusOf(id)).toBe("approved");
  });

  test("with the Worker down nothing is lost, and all is checked once it is back", async () => {
    const published = await comment(`${HAM.content} Again.`);
    await site.runEvents();
    // A rule, so that the verdict does not hang on what earlier tests have labelled.
    await worker.admin("POST", "rules", { action: "deny", kind: "host", value: "while-down.example" });
    const spam = `${SPAM.content} http://while-down.example/`;
    site.pointAt(`http://127.0.0.1:${await freePort()}`);
    const comments = [await comment(`${spam} today`), await comment(`${HAM.content} Later.`)];
    const post = await save({ title: "While down", content: spam });
    await moderate(published, "approved", "spamcomment");
    expect([...(await Promise.all(comments.map(statusOf))), post.status, await labelOf("Again.")]).toEqual([
      "unapproved",
      "unapproved",
      "publish",
      undefined,
    ]);

    site.pointAt(worker.origin);
    await site.runEvents();
    expect([...(await Promise.all(comments.map(statusOf))), await postStatus(post.id)]).toEqual([
      "spam",
      "approved",
      "pending",
    ]);
    expect(await labelOf("Again.")).toMatchObject({ proposedLabel: "spam" });
  });

  test("a refused key shows as a notice", async () => {
    expect(await adminPage("edit.php")).not.toContain("refuses the Akismet key");
    await site.php("update_option('wordpress_api_key', 'ffffffffffff');");
    await save({ content: HAM.content });
    expect((await adminPage("edit.php")).includes("refuses the Akismet key")).toBe(true);
  });
});
