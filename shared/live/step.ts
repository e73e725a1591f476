// A label y = ±1 makes a passive-aggressive step (Crammer and others 2006; for spam, Sculley and Wachman 2007):
//   u += y·τ·z,   τ = min(C, max(0, m − y·log-odds) / (1 − (μ·z)²)),
// where μ is the mean ham vector, along which u has no effect.

import type { SparseVector } from "../features/partition.ts";
import type { Label } from "../post/post.ts";
import { dot } from "./live-vector.ts";

/** m, in log-odds. */
const MARGIN = 10;
/** C */
const MAX_STEP = 12;
/** A smaller step is not worth its storage. */
const MIN_STEP = 0.25;

/** y·τ */
export function stepSize(label: Label, logOdds: number, z: SparseVector, hamMean: Float32Array | undefined): number {
  const y = label === "spam" ? 1 : -1;
  const alongMean = hamMean ? dot(hamMean, z) : 0;
  const step = Math.min(MAX_STEP, (MARGIN - y * logOdds) / Math.max(0.1, 1 - alongMean ** 2));
  return step >= MIN_STEP ? (y * Math.round(100 * step)) / 100 : 0;
}

/** Three bytes for each entry: its bucket, and the square root of its value, which is at most 1. */
export function packVector({ size, indices, values }: SparseVector): Uint8Array {
  const bytes = new Uint8Array(3 * size);
  for (let entry = 0; entry < size; entry++) {
    bytes[3 * entry] = indices[entry];
    bytes[3 * entry + 1] = indices[entry] >> 8;
    bytes[3 * entry + 2] = Math.round(255 * Math.sqrt(values[entry]));
  }
  return bytes;
}
