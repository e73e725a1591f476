// WordPress's own words, as both WXR and wp-cli write them.
import type { Label } from "../../../shared/post/post.ts";
import type { ReadOptions } from "../options.ts";

/** Of a post or a comment. */
export const NOT_PUBLIC: RegExp = /^(?:draft|auto-draft|private|future|trash|post-trashed|inherit|deleted)$/;

// Plugins keep their own records as posts and comments, such as contact forms' messages and orders. Nothing but the
// type tells them from writing, so only known types are read.
export const isWrittenPost = (type: string, { wordpressType = [] }: ReadOptions): boolean =>
  ["", "post", "page", ...wordpressType].includes(type);
export const isVisitorsComment = (type: string, { wordpressType = [] }: ReadOptions): boolean =>
  ["", "comment", "pingback", "trackback", "review", "webmention", ...wordpressType].includes(type);
/** WordPress's own that nobody would want. */
export const CORE_RECORD: RegExp = /^(?:attachment|revision|nav_menu_item|custom_css|customize_changeset|wp_\w+|note)$/;

/** The user id of everyone who is not signed in. */
export const VISITOR_ID = "0";

/** comment_approved, where 1 is ham and 0 awaits moderation. */
export const APPROVAL: ReadonlyMap<string, Label | undefined> = new Map([
  ...["1", "approve", "approved"].map((word) => [word, "ham"] as const),
  ...["0", "hold", "pending", "unapproved", "waiting"].map((word) => [word, undefined] as const),
  ["spam", "spam"],
]);
