export { judgeBlog } from "./blog.ts";
export type { ConfigInput } from "./config.ts";
export { type Inspection, inspect } from "./inspect.ts";
export { loadModel, type Model, ModelError } from "./model/load.ts";
export type { ModelFile } from "./model/schema.ts";
export type { Format, Label, Post, Row } from "./post.ts";
export type { Reason, Result, ServedResult, Variant, Verdict } from "./result.ts";
export { score } from "./scorer.ts";
