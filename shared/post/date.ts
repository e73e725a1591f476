import type { Post } from "./post.ts";

const UNIX_TIME = /^\d{9,13}$/;
const DATE = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ](\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?/;

/** From Unix time, or a date that starts with the year, since 01/02/2024 could be either month. Otherwise NaN. */
export function timeOfPost({ date = "" }: Pick<Post, "date">, assumedZone = "Z"): number {
  if (UNIX_TIME.test(date)) return Number(date) * (date.length > 10 ? 1 : 1000);
  const [, year, month, day, clock = "00:00", zone = assumedZone] = DATE.exec(date) ?? [];
  if (!year) return Number.NaN;
  const two = (digits: string): string => digits.padStart(2, "0");
  return Date.parse(`${year}-${two(month)}-${two(day)}T${clock.replace(/^\d:/, "0$&")}${zone}`);
}

/** The earliest that its date can mean, if that names no zone. */
export const earliestTimeOf = (post: Post): number => timeOfPost(post, "+14:00");
