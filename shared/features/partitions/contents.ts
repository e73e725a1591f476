import { hostOfSite } from "../../markup/url.ts";
import type { PostView } from "../../text/post-view.ts";
import { KernelVector } from "../../wasm/kernel-vector.ts";
import type { ReadFields } from "../fields.ts";
import { readFields } from "../fields.ts";
import type { Partition } from "../partition.ts";

/** In tenths, so that a measure is a whole number. */
const TENTHS = 10;

const ratio = (part: number, whole: number): number => (whole ? Math.round((TENTHS * part) / whole) / TENTHS : 0);

function domainLength({ isComment, url, blog, authorUrl }: ReadFields): number {
  const site = isComment ? authorUrl : (url ?? blog);
  return (site && hostOfSite(site)?.length) || 0;
}

/** The first seven are the paper's (§5.2). Saved models depend on the order. */
const MEASURES = {
  links: ({ links }) => links.length,
  words: ({ tokens }) => tokens.count,
  distinctWords: ({ tokens }) => tokens.distinct,
  titleLength: (_, { title }) => title?.trim().length ?? 0,
  domainLength: (_, fields) => domainLength(fields),
  meanWordLength: ({ tokens }) => ratio(tokens.plainLength, tokens.plainCount),
  anchorPercent: ({ counts, text }) => ratio(100 * counts.anchor, text.length),
  capitalPercent: ({ counts, text }) => ratio(100 * counts.capitals, text.length),
  digitPercent: ({ counts, text }) => ratio(100 * counts.digits, text.length),
  symbolPercent: ({ tokens, text }) =>
    ratio(100 * Math.max(0, text.length - tokens.totalLength - tokens.count + 1), text.length),
  repeatedWordPercent: ({ tokens }) => ratio(100 * (tokens.count - tokens.distinct), tokens.count),
  linkHosts: ({ links }) => (links.length > 1 ? new Set(links.map(({ link }) => link.host)).size : links.length),
  markupTags: ({ surface }) => surface.tags.length,
  invisibleCharacters: ({ counts }) => counts.invisible,
  styledLetters: ({ counts }) => counts.styled,
  mixedScriptWords: ({ mixedWords }) => mixedWords,
  spacedWords: ({ spacedWords }) => spacedWords,
  hiddenLinks: ({ links }) => links.reduce((hidden, { link }) => hidden + Number(link.hidden), 0),
  hiddenCharacters: ({ hiddenCharacters }) => hiddenCharacters,
} satisfies Record<string, Measure>;
const PAPER_MEASURES = 7;

type Measure = (view: PostView, fields: ReadFields) => number;
export type ContentMeasures = Record<keyof typeof MEASURES, number>;

const NAMES = Object.keys(MEASURES);
const IN_ORDER: Measure[] = Object.values(MEASURES);

export function measure(view: PostView): ContentMeasures {
  const fields = readFields(view.post, []);
  return Object.fromEntries(NAMES.map((name, i) => [name, IN_ORDER[i](view, fields)])) as ContentMeasures;
}

// A measure m is a staircase: step j is clamp(log₂(1 + m) − j, 0, 1). The learner can then bend the
// curve at each doubling, and a value beyond all that it trained on adds nothing more.
const STEPS = 12;
const DIMENSIONS = NAMES.length * STEPS;

export const contents: Partition = {
  name: "contents",
  scaling: "none",
  unitLength: false,
  dimensions: () => DIMENSIONS,
  read(view, settings, workspace) {
    const fields = readFields(view.post, settings.ignoredFields);
    const symbols = workspace.blankInt32s(settings.contents === "paper" ? PAPER_MEASURES : NAMES.length);
    // Many links are a sign of a real article, and hidden ones must not be.
    const isHiding = settings.promotions && view.name !== "visible";
    const shown = isHiding ? { ...view, links: view.links.filter(({ link }) => !link.hidden) } : view;
    for (let i = 0; i < symbols.length; i++) symbols[i] = Math.round(IN_ORDER[i](shown, fields) * TENTHS);
    return { symbols };
  },
  vectorize(symbols, _, workspace) {
    const vector = new KernelVector(workspace, DIMENSIONS);
    for (let i = 0; i < symbols.length; i++) {
      const height = symbols[i] > 0 ? Math.log2(1 + symbols[i] / TENTHS) : 0;
      for (let step = 0; step < height && step < STEPS; step++)
        vector.push(i * STEPS + step, Math.min(1, height - step));
    }
    return vector;
  },
  explain({ symbols }, { size, indices }, contributions, credits, { kernel }) {
    for (let entry = 0; entry < size; ) {
      const i = Math.floor(indices[entry] / STEPS);
      let weight = 0;
      while (entry < size && indices[entry] < (i + 1) * STEPS) weight += kernel.floatAt(contributions, entry++);
      credits.contents.push({ feature: NAMES[i], value: symbols[i] / TENTHS, weight });
    }
  },
};
