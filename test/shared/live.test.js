import fc from "fast-check";
import { expect, test } from "vitest";
import { LiveCopy } from "../../edge/moderation/live/live-copy.ts";
import { markBase, markOf } from "../../edge/moderation/live/marks.ts";
import { fingerprint, hashStep, hashText } from "../../shared/base/hash.ts";
import { chars } from "../../shared/features/partitions/chars.ts";
import { contents } from "../../shared/features/partitions/contents.ts";
import { links } from "../../shared/features/partitions/links.ts";
import { LiveTable } from "../../shared/live/live-table.ts";
import { dot, LIVE_BUCKETS, liveVector } from "../../shared/live/live-vector.ts";
import { packVector, stepSize } from "../../shared/live/step.ts";
import { loadModel } from "../../shared/model/load.ts";
import { ViewScores } from "../../shared/scoring/view-scores.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import { range } from "../../trainer/base/random.ts";
import { fixtures, modelJson } from "../support/data.js";
import { HAM } from "../support/posts.js";

const model = loadModel(modelJson());
const workspace = new Workspace();
const vectorOf = (post) => new ViewScores(model, new ParsedPost(post, workspace).views()[0], workspace).liveVector;

test("a part of the live vector agrees with a plain version", () => {
  const entry = fc.tuple(
    fc.nat(2 ** 18),
    fc.integer({ min: 1, max: 9 }),
    fc.constantFrom(0, 1, 60, 127),
    fc.nat(0xffff),
  );
  fc.assert(
    fc.property(fc.array(entry, { minLength: 1, maxLength: 30 }), (entries) => {
      const [indices, counts] = [0, 1].map((field) => entries.map((one) => one[field]));
      const codes = Int32Array.from(entries, ([, , scale, weights]) => scale | (weights << 8));
      const vector = { size: entries.length, indices: Int32Array.from(indices), values: Float32Array.from(counts) };
      const z = liveVector([{ partition: chars, vector, codes }], workspace);
      const x = entries.map(([, count, scale]) => count * (scale || 127) ** 2);
      expect([...z.values]).toEqual(x.map((value) => expect.closeTo(value / Math.hypot(...x), 5)));
      expect([...z.indices]).toEqual(indices.map((index) => hashStep(hashText("chars"), index) >>> 16));
    }),
    { seed: 1 },
  );
});

test("stored lessons depend on a post's buckets and on its marks", () => {
  const { indices } = liveVector(
    [chars, contents, links].map((partition) => ({
      partition,
      vector: { size: 2, indices: Int32Array.of(0, 200), values: Float32Array.of(1, 1) },
    })),
    workspace,
  );
  expect([...indices, markOf(markBase("blog:太郎"), "judged whole", "spam")]).toMatchInlineSnapshot(`
    [
      58615,
      25745,
      44032,
      4265,
      25649,
      58315,
      660772658899773,
    ]
  `);
});

test("a step brings its post to the margin, and leaves the mean ham where it was", () => {
  for (const post of fixtures.slice(0, 20)) {
    const z = vectorOf(post);
    const table = new LiveTable();
    table.add(packVector(z), stepSize("spam", 7, 1, z, model.hamMean));
    const weights = table.weights(model.hamMean);
    // Features that share a bucket add a little to z's length.
    expect(Math.abs(dot(weights, z) - 6)).toBeLessThan(0.5);
    expect(weights.reduce((sum, weight, i) => sum + weight * model.hamMean[i], 0)).toBeCloseTo(0, 4);
  }
  expect(stepSize("ham", 7, -8, vectorOf(HAM), model.hamMean)).toBe(0);
});

test("a copy is the sum of the lessons that stand, through any order of adding, removing, holding and snapshots", () => {
  const vectors = fixtures.slice(0, 4).map((post) => packVector(vectorOf(post)));
  const step = fc.record({ vector: fc.nat(3), size: fc.integer({ min: -1200, max: 1200 }).map((n) => n / 100) });
  const lesson = fc.record({
    marks: fc.array(fc.nat(5), { maxLength: 3 }),
    steps: fc.array(step, { maxLength: 3 }),
    vectors: fc.constant(vectors),
  });
  const event = fc.record({ lesson, slot: fc.nat(3), does: fc.constantFrom("save", "remove", "hold", "snapshot") });
  const state = (copy) => [
    range(6).map((mark) => copy.count(mark)),
    range(4).map((place) =>
      fingerprint(
        (copy.weights({ place, model: {} }) ?? new Float32Array(LIVE_BUCKETS))
          .map((w) => 256 * w)
          .filter(Boolean)
          .join(),
      ),
    ),
  ];
  fc.assert(
    fc.property(fc.array(event, { maxLength: 12 }), (events) => {
      let copy = new LiveCopy();
      const standing = [];
      const change = (target, removed, added) =>
        target.absorb({ changes: [{ seq: target.through + 1, removed, added }], head: 0 });
      change(copy);
      for (const { lesson, slot, does } of events) {
        if (does === "hold") copy.hold(slot, { added: lesson });
        else if (does === "snapshot") {
          const snapshot = copy.takeSnapshot();
          copy = new LiveCopy();
          copy.absorb({ snapshot, changes: [], head: 0 });
        } else {
          change(copy, standing[slot], does === "save" ? lesson : undefined);
          standing[slot] = does === "save" ? lesson : undefined;
        }
      }
      for (const slot of range(4)) copy.release(slot);
      const plain = new LiveCopy();
      for (const lesson of standing) change(plain, undefined, lesson);
      expect(state(copy)).toEqual(state(plain));
    }),
    { seed: 1, numRuns: 40 },
  );
});
