// Padding can make any post unfamiliar, so the stretches of it that the model can read are scored apart.

import type { Evidence } from "../../features/familiarity.ts";
import { isKnownWord, isWord } from "../../features/familiarity.ts";
import type { Model } from "../../model/load.ts";
import { typedText } from "../../text/layout.ts";
import { ParsedPost } from "../../text/parsed-post.ts";
import { TEL_PLACEHOLDER, URL_PLACEHOLDER } from "../../text/placeholders.ts";
import type { PostView } from "../../text/post-view.ts";
import type { Workspace } from "../../wasm/workspace.ts";
import { ViewScores } from "../view-scores.ts";
import type { Passage } from "./passages.ts";

/** Of known words, links and phone numbers, beyond the unknown words among them. */
const MIN_LEAD = 5;
const MAX_PASSAGES = 3;
const MAX_LENGTH = 1000;

function leadOf(view: PostView, token: number, evidence: Evidence): number {
  const placeholder = view.tokens.placeholders[token];
  if (placeholder === URL_PLACEHOLDER || placeholder === TEL_PLACEHOLDER) return 1;
  if (!isWord(view, token)) return 0;
  return isKnownWord(evidence, view.tokens.hashes[token]) ? 1 : -1;
}

/** The most familiar first. */
export function familiarPassages(view: PostView, model: Model, workspace: Workspace): Passage[] {
  const { evidence, space } = model;
  const { tokens, text, surface } = view;
  const runs: { first: number; last: number; lead: number }[] = [];
  let run = { first: 0, last: 0, lead: 0 };
  for (let token = 0, lead = 0; token <= tokens.count; token++) {
    lead += token < tokens.count ? leadOf(view, token, evidence) : -Infinity;
    if (lead > run.lead) [run.last, run.lead] = [token, lead];
    if (lead > 0 && lead > run.lead - MIN_LEAD) continue;
    if (run.lead >= MIN_LEAD) runs.push(run);
    run = { first: token + 1, last: token + 1, lead: 0 };
    lead = 0;
  }
  return runs
    .sort((a, b) => b.lead - a.lead)
    .slice(0, MAX_PASSAGES)
    .map(({ first, last }) => {
      const start = text.origins[tokens.starts[first]];
      const content = typedText(surface, start, Math.min(text.origins[tokens.ends[last] - 1] + 1, start + MAX_LENGTH));
      const [read] = new ParsedPost({ content, format: "text" }, workspace).views(space.settings.tagging);
      return { place: "body", scores: new ViewScores(model, read, workspace) };
    });
}
