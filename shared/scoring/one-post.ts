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

const workspaces = new WorkspacePool();

/** What `read` returns must be plain data. */
export function withScores<T>(model: Model, post: Post, read: (scores: PostScores, parsed: ParsedPost) => T): T {
  return workspaces.lend((workspace) => {
    const parsed = new ParsedPost(post, workspace);
    return read(new PostScores(model, parsed, workspace), parsed);
  });
}

export function score(model: Model, post: Post, variant: Variant = "psvm"): Result {
  return withScores(model, post, (scores) => scores.result(variant));
}

export function inspect(post: Post): Inspection {
  return workspaces.lend((workspace) => inspectionOf(new ParsedPost(post, workspace), workspace));
}
