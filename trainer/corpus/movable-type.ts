// Movable Type's export, which Hatena and other Japanese hosts write too: entries end with a line of
// eight hyphens, and their sections with five.
import type { Entry } from "./options.ts";

const SECTION = /^(BODY|EXTENDED BODY|EXCERPT|KEYWORDS|COMMENT|PING):[ \t]*(?:\n|$)/;
const REPLY_HEADER = /^(?:(?:AUTHOR|EMAIL|IP|URL|DATE|TITLE|BLOG NAME):.*(?:\n|$))*/;

export function isMovableType(start: string): boolean {
  return /^\s*(?:-{8}\s+)?[A-Z][A-Z _]+:.*\n(?:.*\n)*?-----\s*\n(?:BODY|EXTENDED BODY|EXCERPT|COMMENT):/.test(start);
}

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

export function movableTypeEntries(text: string, path: string): Entry[] {
  const entries = text
    .split(/^--------[ \t]*(?:\n(?=\s*(?:[A-Z][A-Z _]+:|(?![\s\S])))|(?![\s\S]))/m)
    .filter((entry) => entry.trim());
  return entries.flatMap((entry, i) => {
    const { header, sections } = sectionsOf(entry);
    const post_status = headerIn(header, "STATUS") || "publish";
    const post = {
      post_status,
      id: `entry-${i + 1}`,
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
      .map(([name, body], j) => {
        const [own] = REPLY_HEADER.exec(body) as RegExpExecArray;
        return {
          post_status,
          id: `entry-${i + 1}-${j + 1}`,
          type: name === "PING" ? "trackback" : "comment",
          title: headerIn(own, "TITLE"),
          author: headerIn(own, "AUTHOR") || headerIn(own, "BLOG NAME"),
          authorUrl: headerIn(own, "URL").replace(/<[^>]*>/g, ""),
          date: isoDate(headerIn(own, "DATE")),
          content: body.slice(own.length).trim(),
        };
      });
    return [post, ...replies].map((record) => ({ record, where: `${path}: entry ${i + 1}` }));
  });
}
