// Movable Type's export, which Hatena and other Japanese hosts write too: entries end with a line of
// eight hyphens, and their sections with five.
import type { Post } from "../../../shared/post/post.ts";
import type { InputFormat } from "./format.ts";
import { LEFT_OUT } from "./format.ts";
import { exportedRow } from "./row.ts";

const SECTION = /^(BODY|EXTENDED BODY|EXCERPT|KEYWORDS|COMMENT|PING):[ \t]*(?:\n|$)/;
const REPLY_HEADER = /^(?:(?:AUTHOR|EMAIL|IP|URL|DATE|TITLE|BLOG NAME):.*(?:\n|$))*/;

const START = /^\s*(?:-{8}\s+)?[A-Z][A-Z _]+:.*\n(?:.*\n)*?-----\s*\n(?:BODY|EXTENDED BODY|EXCERPT|COMMENT):/;
const ENTRY_END = /^--------[ \t]*(?:\n(?=\s*(?:[A-Z][A-Z _]+:|(?![\s\S])))|(?![\s\S]))/m;
const NO_SPAM =
  "a Movable Type export has no spam labels. Give the file one with --label, or export the comments from the database: " +
  "SELECT comment_text AS text, comment_junk_status = -1 AS spam FROM mt_comment";

const headerIn = (header: string, key: string): string =>
  new RegExp(`^${key}:(.*)$`, "m").exec(header)?.[1].trim() ?? "";

/** From MM/DD/YYYY hh:mm:ss, with or without AM or PM. The format has no zone. */
function isoDate(date: string): string {
  const [, month, day, year, hour, rest, half] =
    /^(\d\d?)\/(\d\d?)\/(\d{4}) (\d\d?)(:\d\d(?::\d\d)?) ?([AP]M)?/i.exec(date) ?? [];
  if (!year) return date;
  const hours = half ? (Number(hour) % 12) + (half.toUpperCase() === "PM" ? 12 : 0) : hour;
  const two = (number: string | number): string => String(number).padStart(2, "0");
  return `${year}-${two(month)}-${two(day)}T${two(hours)}${rest}`;
}

function sectionsOf(entry: string): { header: string; sections: [name: string, text: string][] } {
  const [header, ...parts] = entry.split(/^-----[ \t]*(?:\n|$)/m);
  const sections: [string, string][] = [];
  for (const part of parts) {
    const start = SECTION.exec(part.trimStart());
    // Five hyphens before anything but a section's name are a rule in the text.
    if (start) sections.push([start[1], part.trimStart().slice(start[0].length)]);
    else if (part.trim() && sections.length > 0) sections[sections.length - 1][1] += `-----\n${part}`;
  }
  return { header, sections };
}

/** An entry's post, then its comments and trackbacks. */
function postsOf({ header, sections }: ReturnType<typeof sectionsOf>, id: string): Post[] {
  const post = {
    id,
    type: "blog-post",
    title: headerIn(header, "TITLE"),
    author: headerIn(header, "AUTHOR"),
    date: isoDate(headerIn(header, "DATE")),
    content: sections
      .flatMap(([name, body]) => (name.endsWith("BODY") ? body.trim() : []))
      .join("\n\n")
      .trim(),
  };
  const replies = sections
    .filter(([name]) => name === "COMMENT" || name === "PING")
    .map(([name, body], i) => {
      const [own] = REPLY_HEADER.exec(body) as RegExpExecArray;
      return {
        id: `${id}-${i + 1}`,
        type: name === "PING" ? "trackback" : "comment",
        title: headerIn(own, "TITLE"),
        author: headerIn(own, "AUTHOR") || headerIn(own, "BLOG NAME"),
        authorUrl: headerIn(own, "URL").replace(/<[^>]*>/g, ""),
        date: isoDate(headerIn(own, "DATE")),
        content: body.slice(own.length).trim(),
      };
    });
  return [post, ...replies];
}

export const movableType: InputFormat = {
  matches: ({ start }) => START.test(start),
  *read({ file }, options) {
    if (!options.label) options.warn?.(`${file.path}: ${NO_SPAM}`);
    const entries = file
      .text()
      .split(ENTRY_END)
      .filter((entry) => entry.trim());
    for (const [i, entry] of entries.map(sectionsOf).entries()) {
      const isPublic = /^(?:|publish)$/i.test(headerIn(entry.header, "STATUS"));
      for (const post of postsOf(entry, `entry-${i + 1}`))
        yield isPublic
          ? exportedRow({ ...post, label: options.label }, `${file.path}: entry ${i + 1}`, options)
          : LEFT_OUT;
    }
  },
};
