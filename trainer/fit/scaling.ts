import type { Partition } from "../../shared/features/partition.ts";
import type { FeatureSettings } from "../../shared/features/space.ts";

/** In how many posts each feature occurs, and how many posts there are. */
export interface Frequencies {
  posts: number;
  features: Float32Array;
}

export interface ClassFrequencies {
  spam: Frequencies;
  ham: Frequencies;
  unlabelled: Frequencies;
}

/** Added to each count before the log-count ratio. */
const SMOOTHING = 1;

/** The second factor of equation 3. */
export function inverseDocumentFrequency(
  posts: number,
  postsWithFeature: number,
  form: FeatureSettings["idf"],
): number {
  const ratio = (posts + 1) / postsWithFeature;
  return form === "log" ? Math.log(ratio) : ratio;
}

/** What each feature's value is multiplied by. A feature that training never saw gets 0. */
export function fitScales(
  scaling: Partition["scaling"],
  { spam, ham, unlabelled }: ClassFrequencies,
  form: FeatureSettings["idf"],
): Float32Array {
  const scales = new Float32Array(spam.features.length);
  if (scaling === "none") return scales.fill(1);
  if (scaling === "idf") {
    const posts = spam.posts + ham.posts + unlabelled.posts;
    for (let i = 0; i < scales.length; i++) {
      const frequency = spam.features[i] + ham.features[i] + unlabelled.features[i];
      if (frequency > 0) scales[i] = inverseDocumentFrequency(posts, Math.max(1, frequency), form);
    }
    return scales;
  }
  // Wang and Manning 2012: |ln((p / ‖p‖₁) / (q / ‖q‖₁))|, with p and q the smoothed counts in spam and in ham.
  let spamSum = 0;
  let hamSum = 0;
  for (let i = 0; i < scales.length; i++) {
    if (spam.features[i] + ham.features[i] === 0) continue;
    spamSum += spam.features[i] + SMOOTHING;
    hamSum += ham.features[i] + SMOOTHING;
  }
  for (let i = 0; i < scales.length; i++) {
    if (spam.features[i] + ham.features[i] === 0) continue;
    scales[i] = Math.abs(
      Math.log(((spam.features[i] + SMOOTHING) * hamSum) / ((ham.features[i] + SMOOTHING) * spamSum)),
    );
  }
  return scales;
}
