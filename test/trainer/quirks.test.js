// What an export happens to hold is no evidence about its posts.

import { expect, test } from "vitest";
import { loadModel } from "../../shared/model/load.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { train } from "../../trainer/fit/train.ts";
import { needsHamParagraphs } from "../../trainer/prepare/ham-paragraphs.ts";
import { fieldsToLeaveOut } from "../../trainer/prepare/lopsided-fields.ts";
import { PRESETS } from "../../trainer/prepare/settings.ts";
import { summarise } from "../../trainer/report/training.ts";
import { fixtures } from "../support/data.js";

const bare = fixtures
  .filter(({ label, content }) => label && !content.includes("<"))
  .map(({ label, content }) => ({ label, content }));
const withHam = (fields) => bare.map((row, i) => (row.label === "ham" ? { ...row, ...fields(i) } : row));

test("fields that only the ham has, or that no post has, move no score, and train says so", async () => {
  const file = await train(
    withHam((i) => ({ blog: `https://blog${i}.example`, type: "blog-post" })),
    PRESETS.default,
  );
  expect(summarise(file, "model.json", "")).toMatch(
    /Left out the field "type".*\n.*"blog", which 0% of the spam and 100% of the ham/,
  );
  const model = loadModel(file);
  const extras = [
    { blog: "https://blog1.example", type: "blog-post" },
    { author: "Ann", authorUrl: "http://www.ann.example.com/" },
    { url: "https://a.example/post" },
  ];
  for (const { content } of [bare[0], bare.at(-1)])
    for (const extra of extras)
      expect(score(model, { content, ...extra }).logOdds).toBe(score(model, { content }).logOdds);
});

test.each([
  [
    "a site that a fifth of ham and all spam give",
    (i, spam) => ({ authorUrl: spam || i % 5 === 0 ? "a.example" : undefined }),
    [],
  ],
  ["a site that only spam gives", (_, spam) => ({ authorUrl: spam ? "a.example" : undefined }), ["authorUrl"]],
  ["titles on the ham alone", (_, spam) => ({ title: spam ? undefined : "Hello" }), ["title"]],
  [
    "ham posts and spam comments of one blog",
    (_, spam) => ({ blog: "b.example", type: spam ? "comment" : "post" }),
    ["blog"],
  ],
])("%s", (_, fields, expected) => {
  const rows = bare.map((row, i) => ({ ...row, ...fields(i, row.label === "spam") }));
  expect(fieldsToLeaveOut(rows).flatMap(({ field, isLopsided }) => (isLopsided ? field : []))).toEqual(expected);
});

test("paragraph tags that only the spam has do not make rendered ham spam", async () => {
  const wrapped = (row) => ({ ...row, content: `<p>${row.content}</p>` });
  const file = await train(
    bare.map((row) => (row.label === "spam" ? wrapped(row) : row)),
    PRESETS.default,
  );
  expect(summarise(file, "model.json", "")).toContain("Left out the markup of paragraphs");
  const model = loadModel(file);
  expect(bare.filter((row) => row.label === "ham" && score(model, wrapped(row)).verdict === "spam")).toEqual([]);
});

test("articles as ham beside short spam do not teach that short is spam", async () => {
  const ham = bare.filter(({ label }) => label === "ham").map(({ content }) => content);
  const [seen, unseen] = [0, 1].map((half) => ham.filter((_, i) => i % 2 === half));
  const articles = seen.map((_, i) => ({
    label: "ham",
    content: Array.from({ length: 10 }, (_, k) => seen[(i + k * (1 + (i % 7))) % seen.length]).join("\n\n"),
  }));
  const rows = [...articles, ...bare.filter(({ label }) => label === "spam")];
  expect([needsHamParagraphs(rows), needsHamParagraphs(bare)]).toEqual([true, false]);
  const blocked = async (hamParagraphs) => {
    const model = loadModel(await train(rows, { ...PRESETS.default, hamParagraphs }));
    return unseen.filter((content) => score(model, { content }).verdict === "spam").length;
  };
  expect(await blocked(true)).toBeLessThan((await blocked(false)) / 2);
});
