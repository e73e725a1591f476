import fc from "fast-check";
import TinySegmenter from "tiny-segmenter";
import { expect, test } from "vitest";
import { cutJapanese, RUN_PADDING } from "../../shared/text/japanese.ts";
import { fixtures } from "../support/data.js";

const library = new TinySegmenter();

function cut(run) {
  const ends = new Int32Array(run.length);
  const count = cutJapanese(
    Int32Array.from(run, (c) => c.charCodeAt(0)),
    0,
    run.length,
    ends,
    new Int32Array(run.length + RUN_PADDING),
  );
  return Array.from(ends.subarray(0, count), (end, i) => run.slice(ends[i - 1] ?? 0, end));
}

const runs = fixtures.flatMap(({ content }) => content.match(/[ぁ-ヺー々〆一-鿿]+/g) ?? []);

test("every Japanese run in the fixtures is cut as tiny-segmenter cuts it", () => {
  expect(runs.length).toBeGreaterThan(500);
  expect(runs.map(cut)).toEqual(runs.map((run) => library.segment(run)));
});

test("so are random runs", () => {
  const unit = fc.constantFrom(...runs.join(""), ..."一十万兆ヵヶゝヴ々〆");
  fc.assert(
    fc.property(fc.string({ unit, minLength: 1, maxLength: 30 }), (run) => {
      expect(cut(run)).toEqual(library.segment(run));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
