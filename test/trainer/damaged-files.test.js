// Exports as they really arrive: each is read rightly, or stops at its line.
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { readRows } from "../../trainer/corpus/read.ts";
import { fileWith, folderWith } from "../support/data.js";

async function read(name, contents, options) {
  const warnings = [];
  const rows = await readRows([fileWith(name, contents)], { ...options, warn: (message) => warnings.push(message) });
  return { rows, texts: rows.map(({ content }) => content), said: warnings.join("\n") };
}
const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

describe("encodings", () => {
  test.each([
    ["an accent", "label,text\nham,Très bien\nham,à côté\nham,caf", 4],
    ["one apostrophe", "label,text\nham,It’s here\nham,caf", 3],
    ["Japanese", "label,text\nham,今日は川沿いを歩きました。\nham,桜が", 3],
  ])("UTF-8 with %s and a stray byte stops at that line, or is read on request", async (_, text, line) => {
    const file = bytes(text, [0xe9], "\n");
    await expect(read("a.csv", file)).rejects.toThrow(`a.csv:${line}: this line has bytes that are not UTF-8`);
    expect((await read("a.csv", file, { encoding: "utf-8" })).texts[0]).toBe(text.split(/[\n,]/)[3]);
  });

  test.each([
    ["windows-1252", "C’était déjà la fin de l’été, et le café de la gare était fermé pour toute la journée."],
    ["Shift_JIS", "今日は川沿いを歩きました。桜がきれいで、写真をたくさん撮りました。"],
    ["EUC-JP", "今日は川沿いを歩きました。桜がきれいで、写真をたくさん撮りました。"],
  ])("%s is read, and named", async (encoding, text) => {
    const { texts, said } = await read("a.csv", iconv.encode(`label,text\nham,"${text}"\n`, encoding));
    expect([texts, said]).toEqual([[text], expect.stringContaining(`read as ${encoding}`)]);
  });
});

describe("CSV", () => {
  test.each([
    [
      "backslashed quotes",
      'label,text\nspam,"<a href=\\"http://x.example\\">a\\", b</a>"\n',
      ['<a href="http://x.example">a", b</a>'],
    ],
    ["a backslash before a doubled quote", 'label,text\nham,"say \\""hi\\"""\nham,"C:\\"\n', ['say \\"hi\\"', "C:\\"]],
    ["an inch mark", 'label,text\nham,a 15" screen\nham,"Good" work\n', ['a 15" screen', '"Good" work']],
    ["a cell that starts with a real quote", 'label,text\nham,"""Hi""\nshe said"\n', ['"Hi"\nshe said']],
    [
      "lines that look a little like rows",
      'label,text\n0,"I won\n1,000 yen"\n1,"Is it?\nno, never"\n',
      ["I won\n1,000 yen", "Is it?\nno, never"],
    ],
    [
      "a second export with its columns in another order",
      'label,text\nham,one\n\ufeff"text","label"\ntwo,spam\n',
      ["one", "two"],
    ],
  ])("reads %s", async (_, file, texts) => expect((await read("a.csv", file)).texts).toEqual(texts));

  test.each([
    ["two stray quotes", 'label,text\nham,fine\nham,"Good\nspam,pills\nham,size 15"\n', 3],
    ["the same with the label last", 'text,spam\n"Good,0\npills,1\nloans,1\nsize 15",0\nbye,1\n', 2],
    ["a stray quote before a quoted cell", 'label,text\nham,"Good\nspam,"pills"\nham,bye\n', 2],
    ["a quote that is never closed", 'label,text\nham,fine\nham,"Good\nspam,pills\n', 3],
    ["both ways of writing a quote", 'label,text\nham,"a \\""b"\nspam,"<a href=\\"x\\">"\n', 3],
  ])("stops at %s", (_, file, line) =>
    expect(read("a.csv", file)).rejects.toThrow(new RegExp(`a\\.csv:${line}: .*quote`)),
  );
});

const item = (type, text, inner = "") =>
  `<item><content:encoded>${text}</content:encoded><wp:status>publish</wp:status><wp:post_type>${type}</wp:post_type>${inner}</item>`;
const wpComment = (type, text) =>
  `<wp:comment><wp:comment_content>${text}</wp:comment_content><wp:comment_type>${type}</wp:comment_type></wp:comment>`;
const wxr = (...items) =>
  `<?xml version="1.0"?>\n<rss xmlns:wp="http://wordpress.org/export/1.2/"><channel>${items.join("")}</channel></rss>\n`;
const disqus = (text) =>
  `<?xml version="1.0"?>\n<disqus xmlns="http://disqus.com"><post><message>${text}</message></post></disqus>\n`;

describe("XML", () => {
  test.each([
    ["two WXR files joined", wxr(item("post", "one")) + wxr(item("page", "two"))],
    ["two Disqus files joined", disqus("one") + disqus("two")],
    ["a PHP notice first", `Notice: undefined index on line 3\n${wxr(item("post", "one"), item("post", "two"))}`],
    ["one in HTML", `<br>\n<b>Warning</b>: x<br>\n${wxr(item("post", "one"), item("post", "two"))}<!-- cached -->`],
  ])("reads %s", async (_, file) => expect((await read("export", file)).texts).toEqual(["one", "two"]));

  test.each([
    [
      "a second export that is cut short",
      wxr(item("post", "one")) + wxr(item("post", "two")).slice(0, -20),
      /:4: .*stops before/,
    ],
    ["a first that is", `${wxr(item("post", "one")).slice(0, -20)}\n${wxr(item("post", "two"))}`, /:2: .*stops before/],
    ["exports of two kinds", wxr(item("post", "one")) + disqus("two"), /:4: an export of another kind/],
  ])("stops at %s", (_, file, message) => expect(read("a.xml", file)).rejects.toThrow(message));

  test("plugins' records are left out and named, and a type can be asked for", async () => {
    const file = wxr(
      item("post", "mine", wpComment("", "a comment") + wpComment("order_note", "paid by card")),
      item("contact_message", "ring me, me@mail.example"),
      item("recipe", "soup", wpComment("review", "a review")),
      item("attachment", "a picture"),
    );
    const { texts, said } = await read("a.xml", file);
    expect([texts, said]).toEqual([
      ["mine", "a comment", "a review"],
      expect.stringContaining(": order_note, contact_message, recipe."),
    ]);
    expect((await read("a.xml", file, { wordpressType: ["recipe"] })).texts).toContain("soup");
  });
});

test("wp-cli's post list leaves out protected posts and plugins' records, and asks for the password column", async () => {
  const post = (post_content, more) => ({
    post_content,
    post_status: "publish",
    post_type: "post",
    post_password: "",
    ...more,
  });
  const list = [post("open"), post("locked", { post_password: "x" }), post("a form", { post_type: "contact_message" })];
  expect((await read("a.json", JSON.stringify(list))).texts).toEqual(["open"]);
  expect((await read("a.json", JSON.stringify([post("open", { post_password: undefined })]))).said).toContain(
    "without post_password",
  );
});

const mail = (separator, n) =>
  `${separator}\nFrom: a@b.example\nSubject: s${n}\n\nbody ${n}\n>From here\nFrom there on\nNote: x\n`;
const DATED = "From a@b.example Mon Jan  1 00:00:00 2024";
test.each([
  ["a byte-order mark", `\ufeff${mail(DATED, 1)}\n\ufeff${mail(DATED, 2)}`],
  ["bare separators", `${mail("From ", 1)}\n${mail("From -", 2)}`],
  ["no empty line between messages", mail(DATED, 1) + mail(DATED, 2)],
  ["an empty first line and CR LF", `\n${mail(DATED, 1)}\n${mail(DATED, 2)}`.replaceAll("\n", "\r\n")],
])("a mailbox with %s gives each message", async (_, file) => {
  const { texts } = await read("a.mbox", file);
  expect(texts.map((text) => text.trim())).toEqual([1, 2].map((n) => `body ${n}\nFrom here\nFrom there on\nNote: x`));
});

test.each([
  ["two JSON arrays joined", '[{"text":"a"}]\n[{"text":"b"}]', /a\.json:2: .*its own file/],
  ...["label", "type", "date"].map((field) => [
    `a deeply nested ${field}`,
    `{"text":"a","${field}":${"[".repeat(20_000)}${"]".repeat(20_000)}}`,
    new RegExp(`a\\.json:1: .*${field}`),
  ]),
])("%s is bad input", (_, file, message) => expect(read("a.json", file)).rejects.toThrow(message));

test("Blogger's Takeout gives published posts, and comments of both kinds", async () => {
  const entry = (id, type, status, more = "") =>
    `<entry><id>tag:blogger.com,1999:blog-7.post-${id}</id><blogger:type>${type}</blogger:type><blogger:status>${status}</blogger:status>${more}<content type='html'>&lt;b&gt;${id}&lt;/b&gt;</content></entry>`;
  const entries = [
    entry(1, "POST", "LIVE", "<title>Walk</title>"),
    entry(2, "POST", "DRAFT"),
    entry(
      3,
      "COMMENT",
      "LIVE",
      "<author><name>Al</name><uri>https://al.example</uri><blogger:type>ANONYMOUS</blogger:type></author><blogger:trashed/>",
    ),
    entry(4, "COMMENT", "SPAM_COMMENT"),
    entry(5, "COMMENT", "LIVE", "<blogger:parent>tag:blogger.com,1999:blog-7.post-2</blogger:parent>"),
    entry(6, "PAGE", "LIVE", "<blogger:trashed>2024-01-01</blogger:trashed>"),
  ];
  const takeout = folderWith({
    "archive_browser.html": "<p>Index</p>",
    "Blogger/Profile/profile.csv": "first,last\nA,B\n",
    "Blogger/Blogs/Walks/settings.csv": "blog_name,blog_locale\nWalks,en\n",
    "Blogger/Blogs/Walks/theme-classic.html": "<html></html>",
    "Blogger/Blogs/Walks/feed.atom": `<feed xmlns:blogger='http://schemas.google.com/blogger/2018'>${entries.join("")}</feed>`,
  });
  expect(await readRows([takeout])).toMatchObject([
    { title: "Walk", content: "<b>1</b>", type: "blog-post", blog: "blog-7", format: "html" },
    { content: "<b>3</b>", type: "comment", author: "Al", authorUrl: "https://al.example", label: "ham" },
    { content: "<b>4</b>", label: "spam" },
  ]);
});

test("Ghost's export gives public posts and nothing about its users, also from a folder", async () => {
  const post = (id, status, visibility) => ({
    id,
    title: id,
    html: `<p>${id}</p>`,
    plaintext: null,
    status,
    visibility,
  });
  const data = {
    posts: [post("open", "published", "public"), post("draft", "draft", "public"), post("paid", "published", "paid")],
    comments: ["open", "paid"].map((post_id) => ({
      id: "c",
      post_id,
      member_id: "m1",
      status: "published",
      html: "Nice",
    })),
    users: [{ name: "Owner", email: "owner@mail.example" }],
  };
  const folder = folderWith({ "site.ghost.json": JSON.stringify({ db: [{ meta: {}, data }] }, null, 2) });
  expect(await readRows([folder], { label: "ham" })).toEqual([
    { id: "open", title: "open", content: "<p>open</p>", format: "html", type: "blog-post", label: "ham" },
    { id: "c", content: "Nice", format: "html", authorId: "m1", type: "comment", label: "ham" },
  ]);
});

const valine = {
  objectId: "a1",
  nick: "Lee",
  mail: "lee@mail.example",
  ip: "192.0.2.1",
  link: "https://lee.example",
  url: "/walk/",
  comment: "Hi",
  isSpam: true,
  insertedAt: { __type: "Date", iso: "2020-12-01T00:00:00Z" },
};
test.each([
  ["lines", `#filetype:JSON-streaming {"type":"Class","class":"Comment"}\n${JSON.stringify(valine)}\n`],
  ["results", JSON.stringify({ results: [valine] }, null, 2)],
])("Valine's %s give the author and their site, and no email or address", async (_, file) =>
  expect((await read("Comment.json", file)).rows).toEqual([
    {
      id: "a1",
      content: "Hi",
      url: "/walk/",
      author: "Lee",
      authorUrl: "https://lee.example",
      type: "comment",
      date: "2020-12-01T00:00:00Z",
      label: "spam",
    },
  ]),
);
