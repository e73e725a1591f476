import type { ReadOptions } from "../options.ts";

/** For each field, its names from the most to the least telling, as `plainName` writes them. */
const MAPPED_NAMES = {
  content:
    "content commentcontent postcontent text body message comment commenttext bodymarkdown html raw 本文 内容 コメント テキスト",
  title: "title posttitle subject タイトル 件名",
  label: "label isspam spam class ラベル 判定 スパム",
  id: "id commentid postid objectid",
  blog: "blog blogurl blogid site siteurl ブログ",
  url: "url link permalink",
  author: "author commentauthor authorname username nick name 投稿者 名前",
  authorId: "authorid userid postauthor",
  authorUrl: "authorurl commentauthorurl website",
  type: "type commenttype posttype",
  date: "date commentdategmt postdategmt commentdate postdate createdat insertedat created publisheddate 日付 日時",
  format: "format",
  signals: "signals",
  category: "category カテゴリ カテゴリー",
};

/** With the fields that `--column` cannot name. */
const NAMES = {
  ...MAPPED_NAMES,
  approved: "commentapproved",
  status: "poststatus status",
  password: "postpassword",
};

export type Field = keyof typeof NAMES;
export const MAPPED_FIELDS: readonly string[] = Object.keys(MAPPED_NAMES);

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
  // Beside Valine's and Waline's "nick", "link" is the author's site.
  const spellings = byPlainName.has("nick")
    ? { ...NAMES, url: "url permalink", authorUrl: `${NAMES.authorUrl} link` }
    : NAMES;
  return Object.fromEntries(
    Object.entries(spellings).flatMap(([field, known]) => {
      const candidates = column[field]
        ? [plainName(column[field])]
        : known.split(" ").filter((name) => !taken.has(name));
      const found = candidates.find((name) => byPlainName.has(name));
      return found ? [[field, byPlainName.get(found)]] : [];
    }),
  );
}
