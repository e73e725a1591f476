export { loadModel, type Model, ModelError } from "./model/load.ts";
export type { ModelFile } from "./model/schema.ts";
export type { Variant } from "./model/variant.ts";
export type { Format, Label, Post, Row } from "./post/post.ts";
export { judgeBlog } from "./scoring/blog.ts";
export type { Inspection } from "./scoring/inspect.ts";
export { inspect, score } from "./scoring/one-post.ts";
export type { Reason, Result, ServedResult } from "./scoring/result.ts";
export type { Verdict } from "./scoring/verdict.ts";
