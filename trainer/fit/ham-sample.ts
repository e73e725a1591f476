// What the live layer needs to know of ham.
import { LIVE_BUCKETS } from "../../shared/live/live-vector.ts";
import { packVector } from "../../shared/live/step.ts";
import type { Model } from "../../shared/model/load.ts";
import type { Variant } from "../../shared/model/variant.ts";
import type { Post } from "../../shared/post/post.ts";
import { ViewScores } from "../../shared/scoring/view-scores.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";

const POSTS_FOR_MEAN = 1000;
const POSTS_FOR_BRAKE = 200;
/** A post's start stands for it, which bounds the model's size and the brake's time. */
const CHARACTERS_FOR_BRAKE = 500;

/** Visits at most so many of the posts, evenly spaced. */
function mapLiveVectors<T>(
  model: Model,
  posts: Post[],
  most: number,
  visit: (scores: ViewScores, place: number) => T,
): T[] {
  const workspace = new Workspace();
  const stride = Math.ceil(posts.length / most);
  return posts.flatMap((post, place) => {
    if (place % stride !== 0) return [];
    workspace.reset();
    const [view] = new ParsedPost(post, workspace).views(model.space.settings.tagging);
    return [visit(new ViewScores(model, view, workspace), place)];
  });
}

/** The mean of the ham's live vectors, up to its length. */
export function hamMeanOf(model: Model, ham: Post[]): Float32Array {
  const sums = new Float32Array(LIVE_BUCKETS);
  mapLiveVectors(model, ham, POSTS_FOR_MEAN, ({ liveVector: { size, indices, values } }) => {
    for (let entry = 0; entry < size; entry++) sums[indices[entry]] += values[entry];
  });
  return sums;
}

/** Some of the ham, by its place, with its scores and its packed live vector. */
export function hamSampleOf(
  model: Model,
  ham: Post[],
): { place: number; logOdds: Record<Variant, number>; z: Uint8Array; terms: number; promotes: boolean }[] {
  const starts = ham.map((post) => ({ ...post, content: post.content.slice(0, CHARACTERS_FOR_BRAKE) }));
  return mapLiveVectors(model, starts, POSTS_FOR_BRAKE, ({ logOdds, liveVector }, place) => ({
    place,
    logOdds,
    z: packVector(liveVector),
    terms: liveVector.pitch.terms.length,
    promotes: !liveVector.pitch.isWords,
  }));
}
