import { expect, test } from "vitest";
import { fingerprint, hashText } from "../../shared/base/hash.ts";
import { NgramVector } from "../../shared/features/ngram-counter.ts";
import { links } from "../../shared/features/partitions/links.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import { viewsOf } from "../support/views.js";

// Saved models depend on these values: a change here needs a new model format.
const codes = (text) => Int32Array.from(text, (character) => character.codePointAt(0));
const samples = ["", "spam", "é", "無料", "𠮷🍚"];

test("token hashes are pinned", () => {
  expect(samples.map((text) => hashText(text))).toMatchInlineSnapshot(`
    [
      -1421968373,
      456344311,
      -1876579343,
      -449511502,
      868140276,
    ]
  `);
});

test("n-gram buckets are pinned", () => {
  const { indices } = new NgramVector(codes("é無𠮷"), 18, "presence", new Workspace());
  expect([...indices.toSorted()]).toMatchInlineSnapshot(`
    [
      29887,
      108287,
      145358,
      187929,
      188943,
      217542,
    ]
  `);
});

test("link buckets are pinned", () => {
  const [view] = viewsOf({ content: "http://日本語.jp/", author: "太郎" });
  expect([...links.read(view, { ignoredFields: [] }, new Workspace()).symbols]).toMatchInlineSnapshot(`
    [
      18903,
      58625,
      28163,
      7887,
      51486,
      54947,
      7805,
    ]
  `);
});

test("fingerprints are pinned", () =>
  expect(samples.map(fingerprint)).toMatchInlineSnapshot(`
    [
      "00000000ab3e7c0b",
      "8afd630ae10b78d8",
      "fadfc445af8bdb81",
      "677416a623f484e6",
      "9590342448fe35a6",
    ]
  `));
