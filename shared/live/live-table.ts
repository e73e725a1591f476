import type { StepCounts } from "../model/schema.ts";
import { LIVE_BUCKETS } from "./live-vector.ts";
import type { SignalSums } from "./signal-table.ts";
import { noSignalSums } from "./signal-table.ts";

/** Sums are whole numbers of this many to one log-odds, so steps add up in any order and come out again exactly. */
const UNITS = 256;

/** u, the sum of the steps that one variant of one model has taken. */
export class LiveTable {
  readonly sums: Int32Array;
  readonly steps: StepCounts;
  readonly signals: SignalSums;
  private centred: Float32Array | undefined;

  constructor(
    sums: Int32Array = new Int32Array(LIVE_BUCKETS),
    steps: StepCounts = { spam: 0, ham: 0, promoting: 0 },
    signals: SignalSums = noSignalSums(),
  ) {
    this.sums = sums;
    this.steps = steps;
    this.signals = signals;
  }

  /** u += size · z, with z from `packVector`. With −1 `times`, that step is taken back. */
  add(packed: Uint8Array, size: number, promotes = false, times: 1 | -1 = 1): void {
    const { sums } = this;
    const sign = times * Math.sign(size);
    const factor = (Math.abs(size) * UNITS) / 255 ** 2;
    // Whole-number arithmetic, since a negative zero would throw the engine out of its compiled loop.
    for (let at = 0; at < packed.length; at += 3)
      sums[packed[at] | (packed[at + 1] << 8)] += Math.imul(sign, factor * packed[at + 2] * packed[at + 2] + 0.5);
    this.steps[size > 0 ? "spam" : "ham"] += times;
    if (size > 0 && promotes) this.steps.promoting += times;
    this.centred = undefined;
  }

  /** `first` + u − (u·μ)μ, in log-odds: with nothing along the mean ham vector, a run of spam labels does not lift everyone. */
  weights(hamMean: Float32Array | undefined, first?: Float32Array): Float32Array {
    this.centred ??= centre(this.sums, hamMean ?? new Float32Array(LIVE_BUCKETS), first?.slice());
    return this.centred;
  }
}

function centre(sums: Int32Array, mean: Float32Array, weights = new Float32Array(sums.length)): Float32Array {
  let along = 0;
  for (let i = 0; i < sums.length; i++) along += sums[i] * mean[i];
  for (let i = 0; i < sums.length; i++) weights[i] += (sums[i] - along * mean[i]) / UNITS;
  return weights;
}
