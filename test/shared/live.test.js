import fc from "fast-check";
import { expect, test } from "vitest";
import { LiveCopy } from "../../edge/moderation/live/live-copy.ts";
import { markBase, markOf } from "../../edge/moderation/live/marks.ts";
import { LessonSums } from "../../edge/moderation/live/sums.ts";
import { fingerprint, hashStep, hashText } from "../../shared/base/hash.ts";
import { chars } from "../../shared/features/partitions/chars.ts";
import { contents } from "../../shared/features/partitions/contents.ts";
import { links } from "../../shared/features/partitions/links.ts";
import { LiveTable } from "../../shared/live/live-table.ts";
import { LIVE_BUCKETS, LiveVector } from "../../shared/live/live-vector.ts";
import { pitchOf } from "../../shared/live/pitch.ts";
import { packVector, stepSize } from "../../shared/live/step.ts";
import { loadModel } from "../../shared/model/load.ts";
import { ViewScores } from "../../shared/scoring/view-scores.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import { range } from "../../trainer/base/arrays.ts";
import { fixtures, modelJson } from "../support/data.js";
import { HAM } from "../support/posts.js";
import { floatsAt, keep, vectorOf } from "../support/vectors.js";

const model = loadModel(modelJson());
const workspace = new Workspace();
const liveVectorOf = (post) => new ViewScores(model, new ParsedPost(post, workspace).views()[0], workspace).liveVector;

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
      const parts = [
        { partition: links, vector: vectorOf([], [], workspace) },
        { partition: chars, vector: vectorOf(indices, counts, workspace), codesAt: keep(codes, workspace) },
      ];
      const z = new LiveVector(parts, { terms: [], manner: [] }, workspace);
      const x = entries.map(([, count, scale]) => count * (scale || 127) ** 2);
      expect([...z.values]).toEqual(x.map((value) => expect.closeTo(value / Math.hypot(...x), 5)));
      expect([...z.indices]).toEqual(indices.map((index) => hashStep(hashText("chars"), index) >>> 16));

      // A new table each time, as after each label.
      const weights = new Float32Array(LIVE_BUCKETS);
      for (const bucket of z.indices) weights[bucket] = (bucket % 7) + entries.length / 10;
      const terms = Array.from(z.indices, (bucket, entry) => weights[bucket] * z.values[entry]);
      expect(z.dot(weights)).toBeCloseTo(
        terms.reduce((a, b) => a + b),
        3,
      );
      const sums = keep(Float32Array.from(counts), workspace);
      z.addTerms(weights, chars, sums);
      expect(floatsAt(sums, z.size, workspace)).toEqual(terms.map((term, i) => expect.closeTo(term + counts[i], 4)));
    }),
    { seed: 1 },
  );
});

test("stored lessons depend on a post's buckets and on its marks", () => {
  const { indices } = new LiveVector(
    [chars, contents, links].map((partition) => ({
      partition,
      vector: vectorOf([0, 200], [1, 1], workspace),
    })),
    pitchOf(new ParsedPost({ content: "Ring 202-555-0143" }, workspace).views()[0]),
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
      40714,
      10815,
      660772658899773,
    ]
  `);
});

test("a step brings its post to the margin, and leaves the mean ham where it was", () => {
  for (const post of fixtures.slice(0, 20)) {
    const z = liveVectorOf(post);
    const table = new LiveTable();
    table.add(packVector(z), stepSize("spam", 7, 1, z.dot(model.hamMean)));
    const weights = table.weights(model.hamMean);
    // Features that share a bucket add a little to z's length.
    expect(Math.abs(z.dot(weights) - 6)).toBeLessThan(0.5);
    expect(weights.reduce((sum, weight, i) => sum + weight * model.hamMean[i], 0)).toBeCloseTo(0, 4);
  }
  expect(stepSize("ham", 7, -8, liveVectorOf(HAM).dot(model.hamMean))).toBe(0);
});

test("a weight grows in proportion to its steps, far past 16 bits, also through a snapshot", () => {
  const lesson = { marks: [], steps: [{ table: "a", vector: 0, size: 16 }], vectors: [Uint8Array.of(7, 0, 255)] };
  const [copy, restored] = [new LiveCopy(), new LiveCopy()];
  copy.absorb({
    changes: Array.from({ length: 1000 }, (_, i) => ({ seq: i + 1, added: lesson })),
    status: { head: 1000 },
  });
  restored.absorb({ snapshot: copy.takeSnapshot(), changes: [], status: { head: 1000 } });
  expect(restored.sums.of({ table: "a", model: {} }).weights[7]).toBe(16_000);
});

test("a copy has changes to save until a snapshot of them has reached the store", async () => {
  const copy = new LiveCopy();
  copy.absorb({ changes: [{ seq: 1 }], status: { head: 1 } });
  await expect(copy.saveSnapshot({ saveSnapshot: () => Promise.reject(new Error("down")) })).rejects.toThrow("down");
  expect(copy.hasChanges).toBe(true);
  await copy.saveSnapshot({ async saveSnapshot() {} });
  expect(copy.hasChanges).toBe(false);
});

test("a copy is the sum of the lessons that stand, through any order of adding, removing and snapshots", () => {
  const vectors = fixtures.slice(0, 4).map((post) => packVector(liveVectorOf(post)));
  const step = fc.record({
    table: fc.constantFrom(..."abc"),
    vector: fc.nat(3),
    size: fc.integer({ min: -1200, max: 1200 }).map((n) => n / 100),
  });
  const lesson = fc.record({
    marks: fc.array(fc.nat(5), { maxLength: 3 }),
    steps: fc.array(step, { maxLength: 3 }),
    vectors: fc.constant(vectors),
  });
  const event = fc.record({ lesson, slot: fc.nat(3), does: fc.constantFrom("save", "remove", "snapshot") });
  const state = (sums) => [
    range(6).map((mark) => sums.marks.count(mark)),
    [..."abc"].map((table) =>
      fingerprint(
        (sums.of({ table, model: {} }).weights ?? new Float32Array(LIVE_BUCKETS))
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
        target.absorb({ changes: [{ seq: target.through + 1, removed, added }], status: { head: 0 } });
      change(copy);
      for (const { lesson, slot, does } of events) {
        if (does === "snapshot") {
          const snapshot = copy.takeSnapshot();
          copy = new LiveCopy();
          copy.absorb({ snapshot, changes: [], status: { head: 0 } });
        } else {
          change(copy, standing[slot], does === "save" ? lesson : undefined);
          standing[slot] = does === "save" ? lesson : undefined;
        }
      }
      const plain = new LessonSums();
      for (const lesson of standing.filter(Boolean)) plain.add(lesson);
      expect(state(copy.sums)).toEqual(state(plain));
    }),
    { seed: 1, numRuns: 40 },
  );
});
