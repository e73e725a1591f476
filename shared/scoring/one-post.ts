// For callers that ask about one post at a time, and keep no workspace of their own.

import type { Model } from "../model/load.ts";
import type { Variant } from "../model/variant.ts";
import type { Post } from "../post/post.ts";
import { ParsedPost } from "../text/parsed-post.ts";
import { WorkspacePool } from "../wasm/workspace.ts";
import type { Inspection } from "./inspect.ts";
import { inspectionOf } from "./inspect.ts";
import { PostScores } from "./post-scores.ts";
import type { Result } from "./result.ts";

/** A pool's kernel keeps a copy of the tables that it has read, so each model has its own, and both go together. */
const pools = new WeakMap<Model, WorkspacePool>();
const forInspecting = new WorkspacePool();

/** What `read` returns must be plain data. */
export function withScores<T>(model: Model, post: Post, read: (scores: PostScores, parsed: ParsedPost) => T): T {
  const pool = pools.get(model) ?? new WorkspacePool();
  pools.set(model, pool);
  return pool.lend((workspace) => {
    const parsed = new ParsedPost(post, workspace);
    return read(new PostScores(model, parsed, workspace), parsed);
  });
}

export function score(model: Model, post: Post, variant: Variant = "psvm"): Result {
  return withScores(model, post, (scores) => scores.result(variant));
}

export function inspect(post: Post): Inspection {
  return forInspecting.lend((workspace) => inspectionOf(new ParsedPost(post, workspace)));
}
