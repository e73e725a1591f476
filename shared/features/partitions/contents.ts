import { hostOfSite } from "../../markup/url.ts";
import { NO_PLACEHOLDER } from "../../text/placeholders.ts";
import type { PostView } from "../../text/post-view.ts";
import type { PostField } from "../fields.ts";
import { readFields } from "../fields.ts";
import type { Partition } from "../partition.ts";

/** The first seven are the paper's (§5.2). Saved models depend on the order, which `measure` keeps too. */
const MEASURES = [
  "links",
  "words",
  "distinctWords",
  "titleLength",
  "domainLength",
  "meanWordLength",
  "anchorPercent",
  "capitalPercent",
  "digitPercent",
  "symbolPercent",
  "repeatedWordPercent",
  "linkHosts",
  "markupTags",
  "invisibleCharacters",
  "styledLetters",
  "mixedScriptWords",
  "spacedWords",
  "hiddenLinks",
  "hiddenCharacters",
] as const;
const PAPER_MEASURES = 7;

export type ContentMeasures = Record<(typeof MEASURES)[number], number>;

/** In tenths, so that a measure is a whole number. */
const TENTHS = 10;

export function measure(view: PostView, ignored: readonly PostField[] = []): ContentMeasures {
  const { post, text, tokens, links, surface, counts } = view;
  let plainWords = 0;
  let plainLength = 0;
  let tokenLength = 0;
  const { starts, ends, placeholders } = tokens;
  for (let i = 0; i < placeholders.length; i++) {
    const length = ends[i] - starts[i];
    tokenLength += length;
    if (placeholders[i] !== NO_PLACEHOLDER) continue;
    plainWords++;
    plainLength += length;
  }
  const ratio = (part: number, whole: number): number => (whole ? Math.round((TENTHS * part) / whole) / TENTHS : 0);
  const distinctWords = tokens.distinct;
  const { isComment, title, url, blog, authorUrl } = readFields(post, ignored);
  const site = isComment ? authorUrl : (url ?? blog);
  return {
    links: links.length,
    words: tokens.count,
    distinctWords,
    titleLength: title?.trim().length ?? 0,
    domainLength: (site && hostOfSite(site)?.length) || 0,
    meanWordLength: ratio(plainLength, plainWords),
    anchorPercent: ratio(100 * counts.anchor, text.length),
    capitalPercent: ratio(100 * counts.capitals, text.length),
    digitPercent: ratio(100 * counts.digits, text.length),
    symbolPercent: ratio(100 * Math.max(0, text.length - tokenLength - tokens.count + 1), text.length),
    repeatedWordPercent: ratio(100 * (tokens.count - distinctWords), tokens.count),
    linkHosts: links.length > 1 ? new Set(links.map(({ link }) => link.host)).size : links.length,
    markupTags: surface.tags.length,
    invisibleCharacters: counts.invisible,
    styledLetters: counts.styled,
    mixedScriptWords: view.mixedWords,
    spacedWords: view.spacedWords,
    hiddenLinks: links.filter(({ link }) => link.hidden).length,
    hiddenCharacters: view.hiddenCharacters,
  };
}

// A measure m is a staircase: step j is clamp(log₂(1 + m) − j, 0, 1). The learner can then bend the
// curve at each doubling, and a value beyond all that it trained on adds nothing more.
const STEPS = 12;
const DIMENSIONS = MEASURES.length * STEPS;

export const contents: Partition = {
  name: "contents",
  scaling: "none",
  unitLength: false,
  dimensions: () => DIMENSIONS,
  read(view, settings, workspace) {
    const measures = Object.values(measure(view, settings.ignoredFields));
    const symbols = workspace.blankInt32s(settings.contents === "paper" ? PAPER_MEASURES : MEASURES.length);
    for (let i = 0; i < symbols.length; i++) symbols[i] = Math.round(measures[i] * TENTHS);
    return { symbols };
  },
  vectorize(symbols, _, workspace) {
    const indices = workspace.blankInt32s(DIMENSIONS);
    const values = workspace.blankFloat32s(DIMENSIONS);
    let size = 0;
    for (let i = 0; i < symbols.length; i++) {
      const height = symbols[i] > 0 ? Math.log2(1 + symbols[i] / TENTHS) : 0;
      for (let step = 0; step < height && step < STEPS; step++) {
        indices[size] = i * STEPS + step;
        values[size++] = Math.min(1, height - step);
      }
    }
    return { size, indices: indices.subarray(0, size), values: values.subarray(0, size) };
  },
  explain({ symbols }, vector, contributions, credits) {
    for (let entry = 0; entry < vector.size; ) {
      const i = Math.floor(vector.indices[entry] / STEPS);
      let weight = 0;
      while (entry < vector.size && vector.indices[entry] < (i + 1) * STEPS) weight += contributions[entry++];
      credits.contents.push({ feature: MEASURES[i], value: symbols[i] / TENTHS, weight });
    }
  },
};
