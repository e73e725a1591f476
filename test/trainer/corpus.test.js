import { join } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readRows } from "../../trainer/corpus/read.ts";
import { fileWith, fixtures, folderWith, toLines } from "../support/data.js";

const rows = [
  {
    id: "a",
    label: "ham",
    content: "It is a very good thing that the café in the town is open on the weekend\u2028again",
  },
  { id: 2, content: "" },
];

test.each([
  ["UTF-8", toLines(rows)],
  ["a byte-order mark, CRLF and blank lines", `\ufeff${toLines(rows).replaceAll("\n", "\r\n\r\n")}`],
  ["UTF-16", iconv.encode(toLines(rows), "utf-16le", { addBOM: true })],
  ["nulls", toLines(rows.map((row) => ({ label: null, title: null, ...row })))],
])("JSON Lines with %s", async (_, contents) =>
  expect(await readRows([fileWith("posts.jsonl", contents)])).toEqual(rows),
);

test.each([
  ['{"content": "x"', /posts\.jsonl:3: not valid JSON/],
  ['{"title": "x"}', /posts\.jsonl:3: "content" is required/],
  ['{"content": "x", "label": "perhaps"}', /posts\.jsonl:3: .*label.*spam/],
  [JSON.stringify({ content: "x".repeat(3e6) }), /posts\.jsonl:3: the post has 3000000 bytes/],
])("a broken row is named by file and line (%#)", (line, message) =>
  expect(readRows([fileWith("posts.jsonl", toLines(rows) + line)])).rejects.toThrow(message),
);

test("folders are labelled by the nearest name that says spam or ham", async () => {
  const japanese = fixtures.find(
    ({ id, format, content }) => id.startsWith("ja-spam") && format === "text" && content.length > 60,
  ).content;
  const folder = folderWith({
    "easy_ham/00001.7c5333":
      "From a@b.example Thu Aug 22 12:36:23 2002\nFrom: a@b.example\nSubject: =?utf-8?B?5pel6KiY?=\nContent-Transfer-Encoding: quoted-printable\n\nca=\nfe\n",
    "not-spam/page.html": "<p>hello</p>",
    "spam-2/2024/sjis.txt": iconv.encode(japanese, "shift_jis"),
    "spam-2/.DS_Store": "\0",
    "spam-2/logo.png": "\0",
    "spam-2/unlabelled/note.txt": "Note: one\nAlso: two\n",
    "champions/x.txt": "plain",
  });
  const warnings = [];
  const read = await readRows([folder], { warn: (message) => warnings.push(message) });
  expect(read.map(({ label, title, content }) => [label, title, content.trim()])).toEqual([
    [undefined, undefined, "plain"],
    ["ham", "日記", "cafe"],
    ["ham", undefined, "<p>hello</p>"],
    ["spam", undefined, iconv.decode(iconv.encode(japanese, "shift_jis"), "shift_jis")],
    [undefined, undefined, "Note: one\nAlso: two"],
  ]);
  expect(warnings).toEqual([
    expect.stringContaining("sjis.txt: read as Shift_JIS"),
    expect.stringContaining("logo.png"),
  ]);
});

test("a mailbox gives one post for each message", async () => {
  const message = (subject) =>
    `From a@b.example Thu Aug 22 12:36:23 2002\nFrom: a@b.example\nSubject: ${subject}\n\nHi\n\nFrom here on, text.\n\n`;
  const read = await readRows([join(folderWith({ "spam/all.mbox": message("one") + message("two") }), "spam")]);
  expect(read.map(({ title, label }) => [title, label])).toEqual([
    ["one", "spam"],
    ["two", "spam"],
  ]);
});
