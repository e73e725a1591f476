// Exports of Ghost, Valine, Waline and Remark42.
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { inspect } from "../../shared/index.ts";
import { readRows } from "../../trainer/corpus/read.ts";
import { fileWith, toLines } from "../support/data.js";

const read = (name, contents, options) => readRows([fileWith(name, contents)], options);
const ghost = (post) =>
  read("ghost.json", JSON.stringify({ db: [{ data: { posts: [{ status: "published", ...post }] } }] }));

const mobiledoc = {
  markups: [["a", ["href", "https://seeds.example/"]], ["strong"]],
  cards: [["html", { html: "<p>Water daily.</p>" }]],
  sections: [
    [
      1,
      "p",
      [
        [0, [], 0, "Sow 1 < 2 "],
        [0, [0, 1], 2, "beans"],
      ],
    ],
    [3, "ul", [[[0, [], 0, "early"]]]],
    [10, 0],
  ],
};
const text = (words) => ({ type: "extended-text", text: words });
const lexical = {
  root: {
    type: "root",
    children: [
      {
        type: "paragraph",
        children: [text("Sow 1 < 2 "), { type: "link", url: "https://seeds.example/", children: [text("beans")] }],
      },
      { type: "list", children: [{ type: "listitem", children: [text("early")] }] },
      { type: "markdown", markdown: "Water **daily**." },
    ],
  },
};

test.each(Object.entries({ mobiledoc, lexical }))(
  "a Ghost post with only its %s keeps its words and links",
  async (field, json) => {
    const [row] = await ghost({ [field]: JSON.stringify(json) });
    expect(inspect(row)).toMatchObject({
      tokens: ["sow", "<NUM>", "<NUM>", "beans", "early", "water", "daily"],
      links: [{ host: "seeds.example", anchor: "beans" }],
    });
  },
);

test("each of Ghost's cards gives its words and links, but for the newsletter's", async () => {
  const children = [
    { type: "product", productTitle: "Kettle", productUrl: "https://kettle.example/" },
    { type: "image", src: "https://cdn.example/a.png", href: "https://sponsor.example/" },
    { type: "bookmark", metadata: { description: "Brewing" } },
    { type: "email", html: "<p>Subscribers</p>" },
  ];
  const [row] = await ghost({ lexical: JSON.stringify({ root: { type: "root", children } }) });
  expect(inspect(row)).toMatchObject({
    tokens: ["kettle", "<URL>", "<URL>", "brewing"],
    links: [{ host: "kettle.example" }, { host: "sponsor.example" }],
  });
});

test("Ghost's own address leaves its links, and JSON that cannot be read is named", async () => {
  expect(await ghost({ html: '<a href="__GHOST_URL__/about/">me</a>' })).toMatchObject([
    { content: '<a href="/about/">me</a>' },
  ]);
  await expect(ghost({ lexical: '{"root": ' })).rejects.toThrow(/ghost\.json: post 1: .*Save the post in Ghost/);
});

const comment = (objectId, more) => ({
  objectId,
  nick: "葵",
  mail: "aoi@mail.example",
  ip: "192.0.2.9",
  comment: `No ${objectId}`,
  ...more,
});
const labelsOf = (rows) => rows.map(({ label }) => label);

test("Valine's comments are real unless they are marked, or the file is given a label", async () => {
  const file = JSON.stringify({
    results: [comment("a"), comment("b", { isSpam: true }), comment("c", { isSpam: null })],
  });
  expect(labelsOf(await read("Comment.json", file))).toEqual(["ham", "spam", "ham"]);
  expect(labelsOf(await read("Comment.json", file, { label: "spam" }))).toEqual(["spam", "spam", "spam"]);
});

test("Waline's export gives its comments by their status, and nothing of its users", async () => {
  const Comment = ["approved", "spam", "waiting"].map((status, i) =>
    comment(i + 1, { status, isSpam: false, link: "https://aoi.example" }),
  );
  const json = {
    __version: "1.31.0",
    type: "waline",
    version: 1,
    data: { Comment, Users: [{ email: "owner@mail.example" }] },
  };
  const rows = await read("waline.json", `\ufeff${JSON.stringify(json, null, "\t")}`);
  expect(labelsOf(rows)).toEqual(["ham", "spam", undefined]);
  expect(rows[0]).toEqual({
    id: 1,
    type: "comment",
    author: "葵",
    authorUrl: "https://aoi.example",
    content: "No 1",
    label: "ham",
  });
});

test("Remark42's backup leaves out what was deleted, and vouches for no blocked or anonymous user", async () => {
  const by = (id, more) => ({
    id,
    text: `<p>${id}</p>`,
    user: { id, name: "N", ip: "f00" },
    locator: { site: "diary" },
    ...more,
  });
  const header = { posts: [], users: [{ id: "google_2", blocked: { status: true } }], version: 1 };
  const lines = [header, by("github_1"), by("google_2"), by("anonymous_3"), by("github_4", { text: "", delete: true })];
  const rows = await read("backup-diary.gz", gzipSync(toLines(lines)));
  expect(rows.map(({ authorId, label, blog }) => [authorId, label, blog])).toEqual([
    ["github_1", "ham", "diary"],
    ["google_2", undefined, "diary"],
    [undefined, "ham", "diary"],
  ]);
  await expect(read("backup.json", toLines([header, { id: "x" }]))).rejects.toThrow(/backup\.json:2: not a comment/);
});
