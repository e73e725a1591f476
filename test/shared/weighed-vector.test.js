import fc from "fast-check";
import { expect, test } from "vitest";
import { levels, stepOf } from "../../shared/model/quantise.ts";
import { WeighedVector } from "../../shared/scoring/weighed-vector.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import { floatsAt, vectorOf } from "../support/vectors.js";

test("the SIMD products agree with plain arithmetic", () => {
  const workspace = new Workspace();
  const byte = fc.integer({ min: -127, max: 127 });
  const entry = fc.record({ value: fc.integer({ min: 1, max: 50 }), scale: fc.nat(127), psvm: byte, plr: byte });
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 23 }), fc.boolean(), (entries, unitLength) => {
      const linear = (max, shift) => ({ alpha: 2, bias: 0.5, step: stepOf(max), shift });
      const codes = Int32Array.from(
        entries,
        ({ scale, psvm, plr }) => scale | ((psvm & 255) << 8) | ((plr & 255) << 16),
      );
      const table = {
        partition: { unitLength },
        codes,
        scaleStep: stepOf(3),
        psvm: linear(0.7, 8),
        plr: linear(1.9, 16),
      };
      const values = entries.map(({ value }) => value / 10);
      const weighed = new WeighedVector(table, vectorOf([...entries.keys()], values, workspace), workspace);
      const x = entries.map(({ value, scale }) => (value / 10) * levels(3)[scale]);
      const length = (unitLength && Math.hypot(...x)) || 1;
      for (const [variant, max] of [
        ["psvm", 0.7],
        ["plr", 1.9],
      ]) {
        const terms = entries.map((one, i) => (x[i] / length) * levels(max)[one[variant] & 255]);
        expect(weighed.margins[variant]).toBeCloseTo(
          terms.reduce((a, b) => a + b, 0.5),
          3,
        );
        expect(floatsAt(weighed.contributions(variant), terms.length, workspace)).toEqual(
          terms.map((term) => expect.closeTo(2 * term, 3)),
        );
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
