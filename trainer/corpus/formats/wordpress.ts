// WordPress's own words, as both WXR and wp-cli write them.
import type { Label } from "../../../shared/post/post.ts";

/** Of a post or a comment. */
export const NOT_PUBLIC: RegExp = /^(?:draft|auto-draft|private|future|trash|post-trashed|inherit|deleted)$/;
export const NOT_A_POST_TYPE: RegExp = /^(?:attachment|revision|nav_menu_item|custom_css|customize_changeset|wp_\w+)$/;
/** The type of an editor's remark on a draft. */
export const EDITORS_NOTE = "note";
/** The user id of everyone who is not signed in. */
export const VISITOR_ID = "0";

/** comment_approved, where 1 is ham and 0 awaits moderation. */
export const APPROVAL: ReadonlyMap<string, Label | undefined> = new Map([
  ...["1", "approve", "approved"].map((word) => [word, "ham"] as const),
  ...["0", "hold", "pending", "unapproved"].map((word) => [word, undefined] as const),
  ["spam", "spam"],
]);
