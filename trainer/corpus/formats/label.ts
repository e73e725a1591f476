// How exports spell a label.

import type { Label } from "../../../shared/post/post.ts";
import { InputError } from "../../base/errors.ts";
import type { ReadOptions } from "../options.ts";

const SPAM = /^(?:spam|splog|junk|1(?:[.,]0+)?|true|t|yes|y|スパム|迷惑)$/;
const HAM = /^(?:ham|no[nt]?[ _-]?spam|legit(?:imate)?|0(?:[.,]0+)?|false|f|no|n|正常|通常|非スパム)$/;
const UNLABELLED = /^(?:|null|none|n\/?a|nan|\\n|unlabell?ed|unknown|pending)$/;

export function readLabel(
  value: unknown,
  where: string,
  { spamValue = [], hamValue = [] }: ReadOptions,
): Label | undefined {
  if (typeof value === "object" && value !== null)
    throw new InputError(
      `${where}: the label is a list or an object. Use spam or ham, or name another column with --column label=NAME.`,
    );
  const plain = (text: unknown): string =>
    String(text ?? "")
      .normalize("NFKC")
      .trim()
      .toLowerCase();
  const text = plain(value);
  if (spamValue.some((given) => plain(given) === text)) return "spam";
  if (hamValue.some((given) => plain(given) === text)) return "ham";
  // Once a flag says that 0 is spam, 1 can no longer be taken for spam too.
  if (spamValue.length === 0 && SPAM.test(text)) return "spam";
  if (hamValue.length === 0 && HAM.test(text)) return "ham";
  if (UNLABELLED.test(text)) return undefined;
  const shown = text.length <= 20 ? JSON.stringify(text) : "a long text";
  throw new InputError(
    `${where}: the label is ${shown}. Use spam or ham, or say what it means with --spam-value and --ham-value.`,
  );
}
