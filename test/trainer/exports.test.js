import { gzipSync } from "node:zlib";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { readRows } from "../../trainer/corpus/read.ts";
import { fileWith, folderWith, toLines } from "../support/data.js";

const read = (name, contents, options) => readRows([fileWith(name, contents)], options);

const posts = [
  { id: "1", label: "ham", content: 'Lovely; really, "lovely".\nThanks' },
  { id: "2", label: "spam", content: "今すぐ無料で登録してください。毎日三万円が稼げる副業を紹介しています。" },
  { id: "3", content: "later" },
];
const csv = (delimiter = ",", header = ["id", "label", "content"]) =>
  `${[header, ...posts.map(({ id, label = "", content }) => [id, label, `"${content.replaceAll('"', '""')}"`])].map((cells) => cells.join(delimiter)).join("\n")}\n`;

test.each([
  ["CSV", "a.csv", csv()],
  ["semicolons", "a.csv", csv(";")],
  ["a space after each comma", "a.csv", csv(", ")],
  ["TSV", "a.tsv", csv("\t")],
  ["a byte-order mark and CRLF", "a.csv", `\ufeff${csv().replaceAll("\n", "\r\n")}`],
  ["other header names and case", "a.csv", csv(",", ["ID", " Is Spam", "BODY"])],
  ["title rows", "a.csv", `Comments, March,,\n\n${csv(";")}`],
  ["empty rows", "a.csv", `${csv().replace("\n2,", "\n,,\n\n2,")},,\n`],
  ["Excel's Unicode text", "a.txt", iconv.encode(csv("\t").replaceAll("\n", "\r\n"), "utf-16le", { addBOM: true })],
  ["Shift_JIS", "a.csv", iconv.encode(csv(",", ["id", "ラベル", "本文"]), "shift_jis")],
  ["gzip", "a.csv.gz", gzipSync(csv())],
  ["a JSON array", "a.json", JSON.stringify(posts, null, 2)],
  [
    "JSON Lines with other names",
    "a.ndjson",
    toLines(posts.map(({ id, label, content }) => ({ id, Spam: label && label === "spam", text: content }))),
  ],
])("%s gives the same posts", async (_, name, contents) => expect(await read(name, contents)).toEqual(posts));

test.each([
  ["a.csv", "label,text\nham,one, two\n", /a\.csv:2: the row has 3 cells and the header 2/],
  ["a.csv", 'label,text\nham,"one\ntwo"\nspam\n', /a\.csv:4: the row has 1 cells/],
  ["a.csv", 'label,text\nham,"one\n', /a quote is never closed/],
  ["a.csv", "ham,one\nspam,two\n", /no header row with a content column.*--column content=/],
  ["a.csv", "label,text\n-1,one\n", /a\.csv:2: the label is "-1".*--spam-value/],
  ["a.json", '[{"text": "a"}, {"text": 1}]', /a\.json: item 2: "content" must be a string/],
  ["a.json", '[{"comment_ID": 1, "comment_approved": "1"}]', /no comment_content.*--fields/],
  ["a.json", '{"db": [{}]}', /not a Ghost export/],
  ["a.xml", '<rss xmlns:wp="http://wordpress.org/export/1.2/"><channel><item>', /stops before <\/rss>/],
  ["a.gz", gzipSync(csv()).subarray(0, 30), /gzip data is damaged/],
  ["a.tsv", 'text\tspam\n"Best\t1\nfine\t0\n27"\t0\n', /a\.tsv:2: a cell that starts with a quote runs on/],
  ["a.csv", "comment_approved,text\nmaybe,x\n", /the label is "maybe"/],
  ["a.xlsx", "PK\u0003\u0004", /not a known format/],
])("%s %j is refused with its cause", (name, contents, message) =>
  expect(read(name, contents)).rejects.toThrow(message),
);

test("flags map columns and labels, or label a whole file", async () => {
  const file = "Entry,text,State\none,x,0\ntwo,x,1\nthree,x,\n";
  const options = { column: { content: "entry", label: "State" }, spamValue: ["0"], hamValue: ["1"] };
  expect(await read("a.csv", file, options)).toEqual([
    { content: "one", label: "spam" },
    { content: "two", label: "ham" },
    { content: "three" },
  ]);
  expect((await read("a.csv", "text\none\n", { label: "spam", blog: "b" }))[0]).toEqual({
    content: "one",
    label: "spam",
    blog: "b",
  });
  await expect(read("a.csv", file, { ...options, hamValue: [] })).rejects.toThrow(/the label is "1"/);
});

test("a row's own status, or a second label column, comes before --label, and NULL is empty", async () => {
  const file =
    "text,status,label,is_spam,user_id,post_password\na,spam,,,NULL,\\N\nb,approved,,,,\nc,pending,,,,\nd,,pending,,,\ne,,,1,,\nf,,,,,\n";
  const rows = await read("a.csv", file, { label: "ham" });
  expect(rows.map(({ label }) => label)).toEqual(["spam", "ham", undefined, undefined, "spam", "ham"]);
  expect(rows[0].authorId).toBeUndefined();
  await expect(read("a.csv", file, { column: { label: "Verdict" } })).rejects.toThrow(/no column is named "Verdict"/);
});

test("deleted spam is kept, and other deleted posts and drafts are not", async () => {
  const rows = await read("a.csv", "text,label,status\na,spam,deleted\nb,ham,deleted\nc,spam,draft\n");
  expect(rows).toEqual([{ content: "a", label: "spam" }]);
});

test("in a folder, a text with commas is one post, a draft is none, and anti-spam is no label", async () => {
  const folder = folderWith({
    "anti-spam/a.txt": "Name, message\nvisit, now",
    "anti-spam/b.md": "---\ndraft: true\n---\nsecret",
  });
  expect(await readRows([folder])).toEqual([{ id: "anti-spam/a.txt", content: "Name, message\nvisit, now" }]);
});

describe("wp-cli", () => {
  test("1 is ham, 0 is unlabelled, and trash, notes, emails and IP addresses are left out", async () => {
    const comment = (comment_approved, comment_type = "") => ({
      comment_ID: "9",
      comment_post_ID: "4",
      comment_approved,
      comment_type,
      comment_content: "Hi",
      comment_author: "A",
      user_id: "0",
      comment_author_email: "a@b.example",
      comment_author_IP: "203.0.113.9",
    });
    const rows = await read(
      "a.json",
      JSON.stringify([comment("1"), comment("0"), comment("spam"), comment("trash"), comment("1", "note")]),
      { label: "ham" },
    );
    expect(rows).toEqual(
      ["ham", undefined, "spam"].map((label) => ({ id: "9", type: "comment", content: "Hi", author: "A", label })),
    );
  });

  test("posts take their site's label", async () => {
    const blogLabels = fileWith(
      "sites.csv",
      "blog_id,url,spam\n1,https://host.example/,0\n2,https://host.example/pills/,1\n",
    );
    const post = (url, post_status = "publish") => ({ url, post_status, post_content: "x" });
    const rows = await read(
      "a.json",
      JSON.stringify([
        post("https://host.example/pills/a"),
        post("https://host.example/?p=1"),
        post("https://host.example/unlisted/a"),
        post("", "pending"),
      ]),
      { blogLabels },
    );
    expect(rows.map(({ label, blog }) => [label, blog])).toEqual([
      ["spam", "host.example/pills"],
      ["ham", "host.example"],
      [undefined, undefined],
    ]);
  });
});

test("WXR gives public posts and their comments, and says how to get spam", async () => {
  const comment = (id, approved) =>
    `<wp:comment><wp:comment_id>${id}</wp:comment_id><wp:comment_author_IP>203.0.113.9</wp:comment_author_IP><wp:comment_content>c &amp; d</wp:comment_content><wp:comment_approved>${approved}</wp:comment_approved></wp:comment>`;
  const item = (id, status, more = "") =>
    `<item><title>T</title><wp:post_id>${id}</wp:post_id><wp:status>${status}</wp:status><content:encoded><![CDATA[<b>a]]]]><![CDATA[></b>]]></content:encoded>${more}</item>`;
  const items = [
    item(1, "publish", comment(1, 1) + comment(2, 0) + comment(3, "trash")),
    item(2, "draft"),
    item(3, "private", comment(4, 1)),
    item(4, "publish", "<wp:post_password>x</wp:post_password>"),
    item(5, "publish", "<wp:post_type>nav_menu_item</wp:post_type>"),
  ];
  const warnings = [];
  const rows = await read(
    "a.xml",
    `<?xml version="1.0"?><rss xmlns:wp="http://wordpress.org/export/1.2/"><channel><link>https://b.example</link>${items.join("")}</channel></rss>`,
    { warn: (text) => warnings.push(text) },
  );
  expect(rows).toEqual([
    { id: "post-1", type: "blog-post", blog: "https://b.example", title: "T", content: "<b>a]]></b>" },
    { id: "comment-1", type: "comment", blog: "https://b.example", content: "c & d", label: "ham" },
    { id: "comment-2", type: "comment", blog: "https://b.example", content: "c & d" },
  ]);
  expect(warnings).toEqual([
    expect.stringContaining("wp comment list --status=spam"),
    expect.stringContaining("left out 6"),
  ]);
});

test("Disqus gives both labels, and leaves out deleted comments", async () => {
  const post = (id, spam, deleted) =>
    `<post dsq:id="${id}"><message>m</message><isSpam>${spam}</isSpam><isDeleted>${deleted}</isDeleted><author><name>N</name><username>n1</username><email>n@b.example</email></author><thread dsq:id="7"/></post>`;
  const rows = await read(
    "a.xml",
    `<disqus><thread dsq:id="7"><forum>f</forum></thread>${post(1, false, false)}${post(2, true, false)}${post(3, false, true)}</disqus>`,
  );
  expect(rows).toEqual(
    ["ham", "spam"].map((label, i) => ({
      id: String(i + 1),
      label,
      type: "comment",
      format: "html",
      blog: "f",
      author: "N",
      authorId: "n1",
      content: "m",
    })),
  );
});

test("Movable Type gives entries and comments, with rules kept in the text", async () => {
  const text = [
    "TITLE: 日記\nSTATUS: Publish\nDATE: 02/01/2024 12:05:00 AM\n-----\nBODY:\n朝は雨が降っていました。\n-----\n午後からは晴れました。\n--------\n夜です。\n-----\nEXTENDED BODY:\n続きです。\n-----",
    "COMMENT:\nAUTHOR: 読者\nEMAIL: r@b.example\nIP: 203.0.113.9\nDATE: 02/01/2024 01:00:00 PM\nいいですね。\n-----\n--------",
    "TITLE: 下書き\nSTATUS: Draft\n-----\nBODY:\n秘密\n-----\n--------\n",
  ].join("\n");
  const expected = [
    {
      id: "entry-1",
      type: "blog-post",
      title: "日記",
      date: "2024-02-01T00:05:00",
      content: "朝は雨が降っていました。\n-----\n午後からは晴れました。\n--------\n夜です。\n\n続きです。",
    },
    { id: "entry-1-1", type: "comment", author: "読者", date: "2024-02-01T13:00:00", content: "いいですね。" },
  ];
  expect(await read("a.txt", text)).toEqual(expected);
  expect(await read("a.txt", iconv.encode(text.replaceAll("\n", "\r\n"), "euc-jp"))).toEqual(expected);
});
