// Scoring every passage of a long post costs too much, so the weights of its words pick a few.

import { codeSet } from "../../base/characters.ts";
import { MARKUP, PARAGRAPH, WIDE } from "../../base/text-flags.ts";
import { words } from "../../features/partitions/words.ts";
import type { Model } from "../../model/load.ts";
import type { Surface } from "../../text/layout.ts";
import type { PostView } from "../../text/post-view.ts";

/** [start, end) in the surface. */
export interface Stretch {
  start: number;
  end: number;
}

interface Weighed extends Stretch {
  weight: number;
  tokens: number;
}

interface Sentence extends Weighed {
  endsParagraph: boolean;
  hasLink: boolean;
}

// In characters. Shorter sentences are joined, and longer ones cut.
const MIN_SENTENCE = 60;
const MAX_SENTENCE = 200;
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

const [SPACE, FULL_STOP, EXCLAMATION, QUESTION] = Array.from(" .!?", (mark) => mark.charCodeAt(0));
const WIDE_STOPS = codeSet("。！？");

/** The offset just after the best break in the gap between two tokens, or 0. */
function breakIn({ codes, flags }: Surface, from: number, to: number, sentenceStart: number): number {
  let found = 0;
  for (let i = from; i < to; i++) {
    if (flags[i] & PARAGRAPH) return i + 1;
    if (found || i - sentenceStart < MIN_SENTENCE || flags[i] & MARKUP) continue;
    const before = codes[i - 1];
    const afterStop = codes[i] === SPACE && (before === FULL_STOP || before === EXCLAMATION || before === QUESTION);
    if (afterStop || flags[i] & WIDE || (codes[i] > 127 && WIDE_STOPS.has(codes[i]))) found = i + 1;
  }
  return found || (from - sentenceStart > MAX_SENTENCE ? from : 0);
}

function sentencesOf({ tokens, text, surface, links }: PostView, { tables, space }: Model): Sentence[] {
  const table = tables.find(({ partition }) => partition === words);
  const step = table ? table.scaleStep * table.psvm.step : 0;
  const sentences: Sentence[] = [];
  let [start, first, sum, link] = [0, 0, 0, 0];
  for (let token = 0; token < tokens.count; token++) {
    const code = table?.codes[space.vocabulary.indexOf(tokens.hashes[token])] ?? 0;
    const scale = code & 255;
    const weight = (code << 16) >> 24;
    sum += scale * scale * weight * Math.abs(weight);
    const end =
      token + 1 === tokens.count
        ? surface.codes.length
        : breakIn(surface, text.origins[tokens.ends[token] - 1] + 1, text.origins[tokens.starts[token + 1]], start);
    if (end === 0) continue;
    const linksBefore = link;
    while (link < links.length && links[link].start < end) link++;
    const endsParagraph = (surface.flags[end - 1] & PARAGRAPH) !== 0;
    sentences.push({
      start,
      end,
      weight: step * sum,
      tokens: token + 1 - first,
      endsParagraph,
      hasLink: link > linksBefore,
    });
    [start, first, sum] = [end, token + 1, 0];
  }
  return sentences;
}

/** Long ones are divided, and very short ones joined to the next. */
function paragraphsOf(sentences: Sentence[]): Weighed[] {
  const paragraphs: Weighed[] = [];
  let open: Weighed | undefined;
  let hasLink = false;
  sentences.forEach((sentence, i) => {
    open ??= { start: sentence.start, end: 0, weight: 0, tokens: 0 };
    open.end = sentence.end;
    open.weight += sentence.weight + (sentence.hasLink && !hasLink ? LINK_WEIGHT : 0);
    open.tokens += sentence.tokens;
    hasLink ||= sentence.hasLink;
    const next = sentences[i + 1];
    const isFull = !next || next.end - open.start > MAX_PASSAGE || open.end - open.start >= MAX_PARAGRAPH;
    if (open.tokens < MIN_TOKENS || !(sentence.endsParagraph || isFull)) return;
    paragraphs.push(open);
    [open, hasLink] = [undefined, false];
  });
  return paragraphs;
}

/** The sentences in a row that lean most to spam, wherever paragraphs begin. */
function worstRun(sentences: Sentence[]): Stretch | undefined {
  let worst: Stretch | undefined;
  let most = -Infinity;
  sentences.forEach(({ start }, first) => {
    let [weight, tokens] = [0, 0];
    for (let last = first; last < Math.min(sentences.length, first + MAX_RUN); last++) {
      if (last > first && sentences[last].end - start > MAX_PASSAGE) break;
      weight += sentences[last].weight;
      tokens += sentences[last].tokens;
      const lean = weight / tokens ** RUN_POWER;
      if (tokens >= MIN_TOKENS && lean > most) [worst, most] = [{ start, end: sentences[last].end }, lean];
    }
  });
  return worst;
}

export function pickPassages(view: PostView, model: Model): Stretch[] {
  const sentences = sentencesOf(view, model);
  const lean = ({ weight, tokens }: Weighed): number => weight / Math.sqrt(tokens);
  const picked: Stretch[] = paragraphsOf(sentences)
    .sort((a, b) => lean(b) - lean(a))
    .slice(0, PARAGRAPHS);
  const run = worstRun(sentences);
  return run && !picked.some(({ start, end }) => start === run.start && end === run.end) ? [...picked, run] : picked;
}
