import fc from "fast-check";
import { expect, test } from "vitest";
import { HAN, KANA, LATIN, LATIN_LIKE } from "../../shared/base/character-classes.ts";
import { avalanche, hashStep } from "../../shared/base/hash.ts";
import { ANCHOR, HIDDEN, MARKUP, TITLE } from "../../shared/base/text-flags.ts";
import { piece } from "../../shared/markup/piece.ts";
import { loadModel } from "../../shared/model/load.ts";
import { levels } from "../../shared/model/quantise.ts";
import { Attribution } from "../../shared/scoring/attribution.ts";
import { sentencesOf } from "../../shared/scoring/passages/sentences.ts";
import { clean } from "../../shared/text/clean.ts";
import { layOut } from "../../shared/text/layout.ts";
import { signatureOf } from "../../shared/text/near-duplicates.ts";
import { URL_PLACEHOLDER } from "../../shared/text/placeholders.ts";
import { readView, UNSIGNED } from "../../shared/text/post-view.ts";
import { joinSpacedLetters } from "../../shared/text/spaced-letters.ts";
import { spell, tokenize } from "../../shared/text/tokenize.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import { range } from "../../trainer/base/arrays.ts";
import { modelJson } from "../support/data.js";
import { plainClean, plainLayOut, plainSentences, plainTokens } from "../support/plain-text.js";

const fragment = fc.oneof(
  fc.string({ unit: "binary-ascii", maxLength: 3 }),
  fc.string({ unit: "binary", maxLength: 1 }),
  fc.constantFrom(
    ..."     \n\n\r\t\u00a0\u3000.,!?。'’-_+@:*$/oli015aZé〜−‖―￠￡￢‾ｶﾞかカ漢○яก٣𝐰ﬃ㈱🍚\u200b\ufe0f\u0301\u0336",
  ),
  fc.constantFrom(
    "\ud83c",
    "\udf5a",
    "a b c",
    " d ",
    "カ・ジ・ノ",
    "www.",
    "shop.com",
    "http://",
    "2025550100",
    "don't",
  ),
  fc.constantFrom("The free money is here for you", "Supercalifragilistic".repeat(3), "o2o-555-0100", " lol "),
);
const text = fc.array(fragment, { maxLength: 25, size: "max" }).map((fragments) => fragments.join(""));
const pieces = fc.array(
  fc.oneof(
    {
      weight: 3,
      arbitrary: fc.tuple(text, fc.constantFrom(0, 0, ANCHOR, HIDDEN | TITLE)).map((given) => piece(...given)),
    },
    text.map((name) => piece(name, MARKUP | HIDDEN)),
    text.map((url) => piece("a", MARKUP, { url, host: `${url.length % 3}.example` })),
  ),
  { maxLength: 8, size: "max" },
);

const workspace = new Workspace();
const { kernel } = workspace;

function forAll(arbitrary, check, numRuns = 1000) {
  const property = fc.property(arbitrary, (value) => {
    workspace.reset();
    check(value);
  });
  fc.assert(property, { seed: 1, numRuns });
}

const cleaned = (given) => clean(layOut(given, workspace), workspace);
const viewOf = (given) => readView(UNSIGNED, layOut(given, workspace), true, workspace);

test("layout agrees with a plain version", () =>
  forAll(pieces, (given) => {
    const { codes, flags, tagStarts } = layOut(given, workspace);
    expect({ codes: [...codes], flags: [...flags], tagStarts }).toEqual(plainLayOut(given));
  }));

test("cleaning agrees with a plain version", () =>
  forAll(pieces, (given) => {
    const surface = layOut(given, workspace);
    const { text, counts } = clean(surface, workspace);
    const plain = plainClean(surface);
    for (const key of ["codes", "classes", "origins"])
      expect([...text[key].subarray(0, text.length)]).toEqual(plain[key]);
    expect(counts).toMatchObject(plain.counts);
    for (const kind of [LATIN, LATIN_LIKE, KANA, HAN])
      expect(Boolean(counts.classesSeen & (1 << kind))).toBe(plain.classes.includes(kind));
  }));

test("a text with a spaced-out word is never said to have no lone letters", () => {
  let found = 0;
  forAll(
    fc.array(fc.constantFrom("a ", "B ", "カ ", "漢", "ab", " ", "ก", "1"), { maxLength: 30, size: "max" }),
    (parts) => {
      const surface = layOut([piece(parts.join(""), 0)], workspace);
      const { text, counts } = clean(surface, workspace);
      if (joinSpacedLetters(text, surface) === 0) return;
      found++;
      expect(counts.hasLoneLetters).toBe(true);
    },
  );
  expect(found).toBeGreaterThan(20);
  expect(cleaned([piece("Not a b c word", 0)]).counts.hasLoneLetters).toBe(false);
});

test("spaced letters are joined also beside a script that has no spaces", () =>
  expect(viewOf([piece("無 料 でส", 0)]).spacedWords).toBe(1));

test("passing over plain words gives the tokens that reading each with care does", () =>
  forAll(fc.tuple(pieces, fc.boolean(), fc.boolean()), ([given, hasKana, tagging]) => {
    const plain = plainTokens(cleaned(given).text, hasKana, tagging, workspace);
    const { starts, ends, placeholders, hashes, firsts, ...sums } = tokenize(
      cleaned(given).text,
      hasKana,
      tagging,
      workspace,
    );
    expect(range(sums.count).map((i) => [starts[i], ends[i], placeholders[i], hashes[i]])).toEqual(plain);
    expect([...firsts]).toEqual(Array.from(hashes, (hash) => hashes.indexOf(hash)));
    const words = plain.filter(([, , placeholder]) => !placeholder);
    const lengthOf = (list) => list.reduce((sum, [start, end]) => sum + end - start, 0);
    expect(sums).toEqual({
      count: plain.length,
      distinct: new Set(hashes).size,
      totalLength: lengthOf(plain),
      plainCount: words.length,
      plainLength: lengthOf(words),
    });
  }));

test("sentences and their weights agree with a plain version", () => {
  const model = loadModel(modelJson());
  const { scales, psvm } = model.file.partitions.find(({ name }) => name === "words");
  const [scale, weight] = [scales, psvm.weights].map(({ max, codes }) => {
    const level = levels(max);
    return Array.from(Buffer.from(codes, "base64"), (code) => level[code]);
  });
  const weightOf = (hash) => {
    const word = model.space.vocabulary.indexOf(hash);
    return word < 0 ? 0 : scale[word] * weight[word];
  };
  forAll(pieces, (given) => {
    const view = viewOf(given);
    const expected = plainSentences(view).map(([end, last], i, all) => {
      const hashes = [...view.tokens.hashes.subarray(all[i - 1]?.[1] ?? 0, last)];
      return {
        end,
        tokens: hashes.length,
        weight: expect.closeTo(
          hashes.reduce((sum, hash) => sum + weightOf(hash), 0),
          6,
        ),
      };
    });
    expect(sentencesOf(view, model, kernel)).toMatchObject(expected);
  });
});

test("characters' credits reach links and words as they do one at a time", () =>
  forAll(pieces, (given) => {
    const view = viewOf(given);
    const { surface, text, tokens, links } = view;
    const attribution = new Attribution(view, [], workspace);
    // Eighths add up exactly.
    for (const list of [attribution.characters, attribution.letters])
      for (let i = 0; i < list.length; i++) list[i] = (avalanche(i + list.length) % 9) / 8;
    const credits = [...attribution.characters];
    for (const [i, credit] of attribution.letters.entries()) credits[text.origins[i]] += credit;

    const totals = { link: new Map(), word: new Map() };
    const add = (code, name, credit) => totals[code].set(name, (totals[code].get(name) ?? 0) + credit);
    credits.forEach((credit, i) => {
      const link = links.find(({ start, end }) => i >= start && i < end)?.link;
      const token = Math.max(
        0,
        tokens.starts.findLastIndex((start) => text.origins[start] <= i),
      );
      if (link) add("link", link.host, credit);
      else if (tokens.count > 0 && !(surface.flags[i] & MARKUP) && tokens.placeholders[token] !== URL_PLACEHOLDER)
        add("word", spell(text, tokens, token), credit);
    });
    const reasons = attribution.reasons(1);
    for (const [code, forSpam, against] of [
      ["word", 6, 2],
      ["link", 3, 1],
    ]) {
      const sorted = [...totals[code].values()].sort((a, b) => b - a);
      const found = reasons.filter((reason) => reason.code === code);
      expect(found.map(({ weight }) => weight)).toEqual([
        ...sorted.filter((weight) => weight > 0).slice(0, forSpam),
        ...sorted.filter((weight) => weight < 0).slice(-against),
      ]);
      for (const { text, host, weight } of found) expect(totals[code].get(text ?? host)).toBe(weight);
    }
  }));

test("the MinHash signature agrees with a plain version", () =>
  forAll(
    fc.int32Array({ maxLength: 600, size: "max" }),
    (hashes) => {
      const pairs = Array.from(hashes.subarray(0, 500), (hash, i) =>
        avalanche(hashStep(Math.imul(hashes[i - 1] ?? 0, 31), hash)),
      );
      const least = (k) => Math.min(0x7fffffff, ...pairs.map((pair) => Math.imul(pair, avalanche(k + 1) | 1)));
      expect([...signatureOf(hashes, kernel)]).toEqual(range(32).map(least));
    },
    50,
  ));
