import { InputError } from "../../base/errors.ts";
import type { InputFormat } from "./format.ts";

const NO_LABELS =
  "a Ghost export holds no comments and no labels. Export them from the database: SELECT id, html, status FROM comments, and add a label column.";

export const ghost: InputFormat = {
  matches: ({ start }) => /^\{\s*"db"\s*:/.test(start),
  read({ file }) {
    throw new InputError(`${file.path}: ${NO_LABELS}`);
  },
};
