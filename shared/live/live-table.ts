import { LIVE_BUCKETS } from "./live-vector.ts";

/** Sums are whole numbers of this many to one log-odds, so steps add up in any order and come out again exactly. */
const UNITS = 256;

/** u, the sum of the steps that one arm has taken. */
export class LiveTable {
  readonly sums: Int32Array;
  private centred: { hamMean: Float32Array | undefined; weights: Float32Array } | undefined;

  constructor(sums: Int32Array = new Int32Array(LIVE_BUCKETS)) {
    this.sums = sums;
  }

  /** u += size · z, with z from `packVector`. */
  add(packed: Uint8Array, size: number): void {
    const { sums } = this;
    const sign = Math.sign(size);
    const factor = (Math.abs(size) * UNITS) / 255 ** 2;
    // Whole-number arithmetic, since a negative zero would throw the engine out of its compiled loop.
    for (let at = 0; at < packed.length; at += 3)
      sums[packed[at] | (packed[at + 1] << 8)] += Math.imul(sign, factor * packed[at + 2] * packed[at + 2] + 0.5);
    this.centred = undefined;
  }

  /**
   * u − (u·μ)μ, in log-odds: with nothing along the mean ham vector, a run of spam labels does not lift everyone.
   * It is taken here and not at each step, so that it also holds for a new model's μ.
   */
  weights(hamMean: Float32Array | undefined): Float32Array {
    if (this.centred && this.centred.hamMean === hamMean) return this.centred.weights;
    const { sums } = this;
    const weights = new Float32Array(sums.length);
    if (hamMean) centre(sums, hamMean, weights);
    else for (let i = 0; i < sums.length; i++) weights[i] = sums[i] / UNITS;
    this.centred = { hamMean, weights };
    return weights;
  }
}

function centre(sums: Int32Array, mean: Float32Array, weights: Float32Array): void {
  let along = 0;
  for (let i = 0; i < sums.length; i++) along += sums[i] * mean[i];
  for (let i = 0; i < sums.length; i++) weights[i] = (sums[i] - along * mean[i]) / UNITS;
}
