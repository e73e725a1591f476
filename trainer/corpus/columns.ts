// The names and spellings that hosts' exports use.
import type { Label } from "../../shared/post.ts";
import { InputError } from "../errors.ts";
import type { ReadOptions } from "./options.ts";

/** For each field, its names from the most to the least telling, as `plainName` writes them. */
const NAMES = {
  content:
    "content commentcontent postcontent text body message comment commenttext bodymarkdown html raw 本文 内容 コメント テキスト",
  title: "title posttitle subject タイトル 件名",
  label: "label isspam spam class ラベル 判定 スパム",
  id: "id commentid postid",
  blog: "blog blogurl blogid site siteurl ブログ",
  url: "url link permalink",
  author: "author commentauthor authorname username name 投稿者 名前",
  authorId: "authorid userid postauthor",
  authorUrl: "authorurl commentauthorurl website",
  type: "type commenttype posttype",
  date: "date commentdategmt postdategmt commentdate postdate createdat created publisheddate 日付 日時",
  format: "format",
  category: "category カテゴリ カテゴリー",
  approved: "commentapproved",
  status: "poststatus status",
  password: "postpassword",
  storedAt: "storedat",
  labelledAt: "labelledat",
  source: "source",
};

export type Field = keyof typeof NAMES;
export const MAPPED_FIELDS: readonly string[] = Object.keys(NAMES).slice(0, 13);

export function plainName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Which of `names` holds each field. */
export function findColumns(names: string[], { column = {} }: ReadOptions): Partial<Record<Field, string>> {
  const byPlainName = new Map(names.toReversed().map((name) => [plainName(name), name]));
  const taken = new Set(Object.values(column).map(plainName));
  return Object.fromEntries(
    Object.entries(NAMES).flatMap(([field, known]) => {
      const candidates = column[field]
        ? [plainName(column[field])]
        : known.split(" ").filter((name) => !taken.has(name));
      const found = candidates.find((name) => byPlainName.has(name));
      return found ? [[field, byPlainName.get(found)]] : [];
    }),
  );
}

const SPAM = /^(?:spam|splog|junk|1(?:[.,]0+)?|true|t|yes|y|スパム|迷惑)$/;
const HAM = /^(?:ham|no[nt]?[ _-]?spam|legit(?:imate)?|0(?:[.,]0+)?|false|f|no|n|正常|通常|非スパム)$/;
const UNLABELLED = /^(?:|null|none|n\/?a|nan|\\n|unlabell?ed|unknown|pending)$/;

export function readLabel(
  value: unknown,
  where: string,
  { spamValue = [], hamValue = [] }: ReadOptions,
): Label | undefined {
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
