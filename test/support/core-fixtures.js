import { resolve } from "node:path";

/** Most tests need only a small model, so they keep to these. The starter learns from every file. */
export const CORE_FIXTURES = ["en-ham", "en-spam", "ja-ham", "ja-spam"].map((name) =>
  resolve(`fixtures/${name}.jsonl`),
);
