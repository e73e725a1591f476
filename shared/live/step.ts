// A label y = ±1 makes a passive-aggressive step (Crammer and others 2006; for spam, Sculley and Wachman 2007):
//   u += y·τ·z,   τ = min(C, max(0, m − y·log-odds) / (1 − (μ·z)²)),
// where μ is the mean ham vector, along which u has no effect.

import type { StepCounts } from "../model/schema.ts";
import type { Label } from "../post/post.ts";
import type { SparseVector } from "../wasm/kernel-vector.ts";

/** m, in log-odds. */
const MARGIN = 10;
/** The least margin for ham lies this far past the threshold for `allow`. */
const JUST_PAST = 0.5;
/** Ham has the whole margin while there are at most this many ham steps for each spam step. */
const HAM_PER_SPAM = 5;
/** C */
const MAX_STEP = 16;
/** A smaller step is not worth its storage. */
const MIN_STEP = 0.25;

/** In log-odds, and the number of ham steps that halves it. */
const MAX_DEAD_ZONE = 1.5;
const DEAD_ZONE_HALVING = 4;

/** A post's words are a sixth of its live vector, so labels on posts like it lift it by about six times their blame. */
const LIFT_PER_BLAME = 10;

/**
 * What u·z adds to a post's log-odds. A spam step lifts every post that shares a few common words with it, a little, so
 * until ham steps have pushed back, some of any lift is ignored. For a post that promotes nothing, so is what its words'
 * blame does not account for, in the share that the spam promoted something.
 */
export function liftOf(sum: number, blameOfWords: number | undefined, steps: StepCounts | undefined): number {
  if (sum <= 0 || !steps) return sum;
  const lift = Math.max(0, sum - MAX_DEAD_ZONE / (1 + steps.ham / DEAD_ZONE_HALVING));
  const unblamed = Math.max(0, lift - LIFT_PER_BLAME * Math.max(0, blameOfWords ?? Infinity));
  return lift - (unblamed * steps.promoting) / Math.max(1, steps.spam);
}

/**
 * `steps` counts those taken so far. With no spam to push back, ham steps would carry every real post down with them,
 * so they then go no further than it takes to allow the post.
 */
export function marginFor(label: Label, steps: Record<Label, number>, allowBelow: number): number {
  if (label === "spam") return MARGIN;
  const least = JUST_PAST - allowBelow;
  return least + Math.max(0, MARGIN - least) * Math.min(1, (HAM_PER_SPAM * steps.spam) / (steps.ham + 1));
}

/** y·τ, where `alongMean` is μ·z. */
export function stepSize(label: Label, margin: number, logOdds: number, alongMean: number): number {
  const y = label === "spam" ? 1 : -1;
  const step = Math.min(MAX_STEP, (margin - y * logOdds) / Math.max(0.1, 1 - alongMean ** 2));
  return step >= MIN_STEP ? (y * Math.round(100 * step)) / 100 : 0;
}

/** Over its last `count` entries. */
export function dotPacked(packed: Uint8Array, weights: Float32Array, count: number = packed.length / 3): number {
  let sum = 0;
  for (let at = packed.length - 3 * count; at < packed.length; at += 3)
    sum += weights[packed[at] | (packed[at + 1] << 8)] * packed[at + 2] ** 2;
  return sum / 255 ** 2;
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
