// Searching posts by their text as it is read: without markup, entities, case or disguise.
import { textOf } from "../../shared/base/characters.ts";
import { viewOfText } from "../../shared/text/loose-text.ts";
import type { ParsedPost } from "../../shared/text/parsed-post.ts";
import { phraseForm, withoutGaps } from "../../shared/text/phrases.ts";
import type { PostView } from "../../shared/text/post-view.ts";
import type { Workspace } from "../../shared/wasm/workspace.ts";

/** Those that a phrase rule reads. */
export const searchedViews = (parsed: ParsedPost): PostView[] => parsed.views().concat(parsed.signature ?? []);

export function wordsOf(typed: string, workspace: Workspace): string[] {
  const { codes, length } = viewOfText(typed, workspace).text;
  return textOf(codes, 0, length).split(/\s+/).filter(Boolean).map(withoutGaps);
}

/** In any order, and also inside longer words. */
export function hasWords(parsed: ParsedPost, words: string[]): boolean {
  const text = parsed.views().map(phraseForm).join("\n");
  return words.length > 0 && words.every((word) => text.includes(word));
}
