import * as v from "valibot";
import { MAX_FIELD_LENGTH } from "../../shared/post/limits.ts";
import type { Post } from "../../shared/post/post.ts";
import type { Form } from "./form.ts";

const WORDPRESS_HONEYPOT = "POST_ak_hp_textarea";

const FIELDS = [
  ...["api_key", "key", "blog", "blog_charset", "permalink", "post_title", "content_type", "user_role"],
  ...["comment_type", "comment_author", "comment_author_url", "comment_content", "comment_date_gmt"],
  ...["comment_author_email", "is_test", "test_discard", "akismet_pre_check", "splogsieve_decision"],
  ...["honeypot_field_name", WORDPRESS_HONEYPOT],
];

/** For the API's description. The protocol takes any field, and lacks none. */
export const formSchema: v.GenericSchema = v.looseObject(
  Object.fromEntries(FIELDS.map((name) => [name, v.optional(v.string())])),
);

/** Clients send the IP address, the email and every header as well. Only what is listed here is scored or stored. */
export function postOf(form: Form): Post {
  const short = (name: string): string | undefined => form(name).trim().slice(0, MAX_FIELD_LENGTH) || undefined;
  // A field that people cannot see, and robots fill in.
  const isCaught = [form("honeypot_field_name"), WORDPRESS_HONEYPOT].some((name) => form(name).trim());
  return {
    content: form("comment_content"),
    // Not in the protocol; our WordPress plugin sends it.
    title: form("post_title") || undefined,
    // Discourse has its own name for it.
    type: short("comment_type") ?? short("content_type") ?? "comment",
    blog: short("blog"),
    url: short("permalink"),
    author: short("comment_author"),
    authorUrl: short("comment_author_url"),
    date: short("comment_date_gmt"),
    signals: isCaught ? { honeypot: true } : undefined,
  };
}

export function isSet(form: Form, flag: string): boolean {
  return /^(?:1|true)$/i.test(form(flag));
}

export function hasSpamTestValue(form: Form): boolean {
  return (
    ["akismet-guaranteed-spam", "viagra-test-123"].includes(form("comment_author")) ||
    form("comment_author_email") === "akismet-guaranteed-spam@example.com"
  );
}

const TEXT_FIELD = /^(?:(?:comment|post)[-_]?)?(?:content|text|body|message)$|^comment$/i;

/** If the post has no text, the field that seems to hold it. */
export function misplacedText(form: Form): string | undefined {
  return form.names.includes("comment_content") ? undefined : form.names.find((name) => TEXT_FIELD.test(name));
}

/** The protocol's test value for ham. A splogger administers their own blog, so it is no pass for any other kind of post. */
export function isAdministratorsComment(form: Form, post: Post): boolean {
  return (
    /^(?:comment|reply)$/i.test(post.type ?? "") &&
    !post.title &&
    form("user_role")
      .toLowerCase()
      .split(",")
      .some((role) => role.trim() === "administrator")
  );
}
