// Scoring every passage of a long post costs too much, so the weights of its words pick a few.

import type { Sentence, Stretch, WeighedStretch } from "./sentences.ts";

// In characters.
const MAX_PARAGRAPH = 400;
export const MAX_PASSAGE = 500;
const MIN_TOKENS = 6;
/** In sentences. */
const MAX_RUN = 12;
const PARAGRAPHS = 4;
/** What a link adds to a paragraph, in units of the words' margin. */
const LINK_WEIGHT = 0.15;
/** A run's weight is divided by this power of its length, or the longest would always win. */
const RUN_POWER = 0.3;
const RUN_DIVISORS = Float64Array.from({ length: MAX_PASSAGE }, (_, tokens) => tokens ** RUN_POWER);

/** Long ones are divided, and very short ones joined to the next. */
function paragraphsOf(sentences: Sentence[]): WeighedStretch[] {
  const paragraphs: WeighedStretch[] = [];
  let open: WeighedStretch | undefined;
  let hasLink = false;
  for (let i = 0; i < sentences.length; i++) {
    const sentence = sentences[i];
    open ??= { start: sentence.start, end: 0, weight: 0, tokens: 0 };
    open.end = sentence.end;
    open.weight += sentence.weight + (sentence.hasLink && !hasLink ? LINK_WEIGHT : 0);
    open.tokens += sentence.tokens;
    hasLink ||= sentence.hasLink;
    const isFull =
      i + 1 === sentences.length ||
      sentences[i + 1].end - open.start > MAX_PASSAGE ||
      open.end - open.start >= MAX_PARAGRAPH;
    if (open.tokens < MIN_TOKENS || !(sentence.endsParagraph || isFull)) continue;
    paragraphs.push(open);
    open = undefined;
    hasLink = false;
  }
  return paragraphs;
}

/** The sentences in a row that lean most to spam, wherever paragraphs begin. */
function worstRun(sentences: Sentence[]): Stretch | undefined {
  let worst: Stretch | undefined;
  let most = -Infinity;
  for (let first = 0; first < sentences.length; first++) {
    const { start } = sentences[first];
    let weight = 0;
    let tokens = 0;
    for (let last = first; last < Math.min(sentences.length, first + MAX_RUN); last++) {
      const { end } = sentences[last];
      if (last > first && end - start > MAX_PASSAGE) break;
      weight += sentences[last].weight;
      tokens += sentences[last].tokens;
      const lean = weight / (tokens < RUN_DIVISORS.length ? RUN_DIVISORS[tokens] : tokens ** RUN_POWER);
      if (tokens < MIN_TOKENS || lean <= most) continue;
      worst = { start, end };
      most = lean;
    }
  }
  return worst;
}

const leanOf = ({ weight, tokens }: WeighedStretch): number => weight / Math.sqrt(tokens);

export function pickPassages(sentences: Sentence[]): Stretch[] {
  const picked: Stretch[] = paragraphsOf(sentences)
    .sort((a, b) => leanOf(b) - leanOf(a))
    .slice(0, PARAGRAPHS);
  const run = worstRun(sentences);
  return run && !picked.some(({ start, end }) => start === run.start && end === run.end) ? [...picked, run] : picked;
}
