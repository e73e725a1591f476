import { LIVE_BUCKETS } from "../../shared/live/live-vector.ts";
import type { Model } from "../../shared/model/load.ts";
import type { Post } from "../../shared/post/post.ts";
import { ViewScores } from "../../shared/scoring/view-scores.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";

/** Enough for a mean. */
const MAX_POSTS = 1000;

/** The mean of the ham's live vectors, up to its length. */
export function hamMeanOf(model: Model, ham: Post[]): Float32Array {
  const sums = new Float32Array(LIVE_BUCKETS);
  const workspace = new Workspace();
  const stride = Math.ceil(ham.length / MAX_POSTS);
  for (let row = 0; row < ham.length; row += stride) {
    workspace.reset();
    const [view] = new ParsedPost(ham[row], workspace).views(model.space.settings.tagging);
    const { size, indices, values } = new ViewScores(model, view, workspace).liveVector;
    for (let entry = 0; entry < size; entry++) sums[indices[entry]] += values[entry];
  }
  return sums;
}
