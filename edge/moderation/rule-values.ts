// What a moderator typed, as a rule keeps it. A value that could match nothing, or far too much, is refused.
import { FieldError } from "../../shared/base/validate.ts";
import { hostOfSite, isPublicSuffix } from "../../shared/markup/url.ts";
import { blogKey, normalise, withoutWww } from "../../shared/post/subjects.ts";
import { viewOfText } from "../../shared/text/loose-text.ts";
import { phraseForm } from "../../shared/text/phrases.ts";
import { phonesIn } from "../../shared/text/post-view.ts";
import type { Workspace } from "../../shared/wasm/workspace.ts";
import type { Rule } from "../store/records.ts";
import { placeOf } from "./rule-addresses.ts";

const MAX_PHRASE = 200;
const ONE_EACH = "must be one value. Make a rule for each";
const IS_LIST = /[,;|、，]|\S\s+\S/;

function hostValue(typed: string): string {
  if (IS_LIST.test(typed)) throw new FieldError("value", ONE_EACH);
  const host = hostOfSite(typed.replace(/^\*?\./, ""));
  const place = host ? placeOf(typed.replace(/\/\*$/, "")) : "";
  if (host && !place && isPublicSuffix(withoutWww(host)))
    throw new FieldError(
      "value",
      `must be one site, and ${withoutWww(host)} is shared by all who register a name under it`,
    );
  if (!host || !/^(?:[\w-]+\.)+[\w-]+$/.test(host))
    throw new FieldError("value", "must be a host or an address, such as shop.example or bit.ly/x");
  return withoutWww(host) + place;
}

function blogValue(typed: string, field = "value"): string {
  // A blog's id may be any text, but two addresses are a list.
  if (/\.\S*[\s,;|]+\S*\./.test(typed)) throw new FieldError(field, ONE_EACH);
  const blog = withoutWww(blogKey(typed));
  if (!blog || blog.includes("*"))
    throw new FieldError(field, "must be one blog's address or id, as your host sends it");
  return blog;
}

function phraseValue(typed: string, workspace: Workspace): string {
  const phrase = phraseForm(viewOfText(typed, workspace));
  // One kanji says about as much as two letters.
  const letters = (phrase.match(/[\p{L}\p{N}]/gu)?.length ?? 0) + (phrase.match(/\p{sc=Han}/gu)?.length ?? 0);
  if (letters < 3 || [...phrase].length < 2 || phrase.length > MAX_PHRASE)
    throw new FieldError("value", `must be a phrase of 3 to ${MAX_PHRASE} letters, or of 2 kanji`);
  return phrase;
}

function phoneValue(typed: string, workspace: Workspace): string {
  if (/[,;|、，]/.test(typed)) throw new FieldError("value", ONE_EACH);
  const digits = typed.normalize("NFKC").replace(/\D/g, "");
  if (phonesIn(viewOfText(`+${digits}`, workspace))[0] !== digits || /\p{L}/u.test(typed.replaceAll("ー", "")))
    throw new FieldError("value", "must be one phone number of 10 to 15 digits");
  return digits;
}

const VALUES: Record<Rule["kind"], (typed: string, workspace: Workspace) => string> = {
  host: hostValue,
  blog: (typed) => blogValue(typed),
  phrase: phraseValue,
  phone: phoneValue,
  author: (typed) => normalise("author", typed),
  authorId(typed) {
    if (/[,;]\s*\S/.test(typed)) throw new FieldError("value", ONE_EACH);
    return normalise("authorId", typed);
  },
};

export function normalisedRule({ action, kind, value, blog, expires, ...rest }: Rule, workspace: Workspace): Rule {
  if (action === "allow" && kind === "author")
    throw new FieldError(
      "kind",
      "cannot be a name in a rule that allows, since anyone can type one. Allow the account instead",
    );
  if (action === "allow" && (kind === "phrase" || kind === "phone"))
    throw new FieldError("action", `cannot allow a ${kind === "phone" ? "number" : kind}, since anyone can type one`);
  if (/[\r\n]/.test(value)) throw new FieldError("value", ONE_EACH);
  if (blog && kind === "blog") throw new FieldError("blog", "must be left out of a rule that is about a blog");
  // Date takes 30 February for a day in March.
  const isRealDay = (day: string): boolean => new Date(day).toJSON()?.startsWith(day);
  if (expires && !(Date.parse(expires) > Date.now() && isRealDay(expires.slice(0, 10))))
    throw new FieldError("expires", "must be a time to come, such as 2030-01-31T00:00:00Z");
  return {
    action,
    kind,
    value: VALUES[kind](value, workspace),
    blog: blog && blogValue(blog, "blog"),
    expires: expires && new Date(expires).toISOString(),
    ...rest,
  };
}
