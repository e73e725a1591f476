import fc from "fast-check";
import { expect, test } from "vitest";
import { HASH_SEED, hashStep } from "../../shared/base/hash.ts";
import { excerpt } from "../../shared/features/excerpt.ts";
import { NgramVector } from "../../shared/features/ngram-counter.ts";
import { Arena } from "../../shared/wasm/arena.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import { keep } from "../support/vectors.js";

/** Each n-gram's bucket and middle, the plain way. */
function ngramsOf(symbols, bits) {
  return symbols.flatMap((_, start) =>
    [1, 2, 3, 4, 5]
      .filter((order) => start + order <= symbols.length)
      .map((order) => ({
        bucket:
          symbols.slice(start, start + order).reduce((hash, code) => hashStep(hash, code), HASH_SEED) >>> (32 - bits),
        middle: start + (order >> 1),
      })),
  );
}

test("counting and crediting n-grams agree with a plain version", () => {
  const workspace = new Workspace();
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 97, max: 103 }), { size: "medium" }),
      fc.constantFrom(8, 18),
      (symbols, bits) => {
        const ngrams = ngramsOf(symbols, bits);
        const expected = new Map();
        for (const { bucket } of ngrams) expected.set(bucket, (expected.get(bucket) ?? 0) + 1);
        workspace.reset();
        const [vector, presence] = ["log frequency", "presence"].map(
          (weighting) => new NgramVector(Int32Array.from(symbols), bits, weighting, workspace),
        );
        const pairsOf = ({ indices, values }) => Array.from(indices, (bucket, entry) => [bucket, values[entry]]).sort();
        const sorted = [...expected].sort();
        expect(pairsOf(vector)).toEqual(sorted.map(([bucket, n]) => [bucket, expect.closeTo(1 + Math.log(n), 5)]));
        expect(pairsOf(presence)).toEqual(sorted.map(([bucket]) => [bucket, 1]));

        const credits = symbols.map(() => 0);
        for (const { bucket, middle } of ngrams) credits[middle] += (bucket % 7) / expected.get(bucket);
        const contributions = keep(
          Float32Array.from(vector.indices, (bucket) => bucket % 7),
          workspace,
        );
        for (const one of [vector, presence])
          expect([...one.creditSymbols(contributions, workspace)]).toEqual(
            credits.map((credit) => expect.closeTo(credit, 3)),
          );
      },
    ),
    { seed: 1, numRuns: 200, examples: [[Array(300).fill(97), 18]] },
  );
});

test("an excerpt is the start, the end and what lies around the links", () => {
  const settings = { excerpt: { head: 50, tail: 30, links: 400 } };
  expect(excerpt(new Int32Array(5000), 5000, () => [10, 2000], settings, new Arena()).ranges).toEqual([
    [0, 110],
    [1900, 2100],
    [4970, 5000],
  ]);
  expect(excerpt(new Int32Array(480), 480, () => [], settings, new Arena())).toMatchObject({
    ranges: [[0, 480]],
    partial: false,
  });
});
