import type { Post } from "../post/post.ts";
import { bbcodeToHtml } from "./bbcode.ts";
import { readHtml } from "./html.ts";
import { markdownToHtml } from "./markdown.ts";
import { type Piece, piece } from "./piece.ts";

/** The title, a line break and the content, as a reader's browser would lay them out. */
export function render({ title, content, format }: Post): Piece[] {
  const pieces: Piece[] = [];
  if (title) {
    readHtml(title, false, pieces);
    pieces.push(piece("\n", 0));
  }
  if (format === "text") pieces.push(piece(content, 0));
  else if (format === "html") readHtml(content, true, pieces);
  else if (format === "markdown") readHtml(markdownToHtml(content, true), false, pieces);
  else if (format === "bbcode") readHtml(bbcodeToHtml(content.replaceAll("<", "&lt;")), true, pieces);
  else readHtml(bbcodeToHtml(markdownToHtml(content, false)), false, pieces);
  return pieces;
}
