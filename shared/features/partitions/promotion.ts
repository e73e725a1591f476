// How a post promotes something. Its weights are the same in every model, which fits only how far to go by them.
import { textOf } from "../../base/characters.ts";
import { promotionsOf } from "../../promotion/promotions.ts";
import { pushesOf } from "../../promotion/pushes.ts";
import type { PostView } from "../../text/post-view.ts";
import { KernelVector } from "../../wasm/kernel-vector.ts";
import type { Partition } from "../partition.ts";

const PROGRAM_TEXT = /\w\(\)|\);|[{}](?: |$)|=>/;
const REPLY = /(?:^| )> |<blockquote>|(?:^|> ?)@\w/;
/** In characters. */
const READ_FOR_SIGNS = 2000;

/** In log-odds. All but the last were fitted on real blogs. Saved models depend on the order. */
const WEIGHTS = {
  promotesNothing: -1.07,
  doublingsOfLength: -0.49,
  citation: -1.62,
  code: -0.95,
  reply: -2.29,
  contact: 2.34,
  keywordAnchor: 2.34,
  authorPage: 2.52,
  hiddenPromotions: 2,
};

export type PromotionMeasure = keyof typeof WEIGHTS;

function measuresOf(view: PostView, readsSite: boolean): Record<PromotionMeasure, number | boolean> {
  const { surface, tokens } = view;
  const found = promotionsOf(view);
  const promoted = found.promoted.filter(({ kind }) => readsSite || kind !== "site");
  const pushes = pushesOf(view, promoted);
  // The signs of a real writer are easy to add, so they excuse none of those.
  const isExcusable = !Object.values(pushes).some(Boolean);
  const start = isExcusable ? textOf(surface.codes, 0, Math.min(surface.codes.length, READ_FOR_SIGNS)) : "";
  const reply = REPLY.test(start);
  return {
    promotesNothing: promoted.length === 0,
    doublingsOfLength: Math.log2(1 + Math.max(0, tokens.count - view.links.length)),
    citation: isExcusable && !reply && found.cited.some(({ link }) => !link.hidden),
    code: isExcusable && (surface.tags.some(({ text }) => text === "code") || PROGRAM_TEXT.test(start)),
    reply,
    ...pushes,
  };
}

const NAMES = Object.keys(WEIGHTS) as PromotionMeasure[];
export const PROMOTION_WEIGHTS: number[] = Object.values(WEIGHTS);

/** A measure is kept in hundredths, as a whole number. */
export const PROMOTION_UNITS = 100;

export const promotion: Partition = {
  name: "promotion",
  scaling: "none",
  unitLength: false,
  dimensions: () => NAMES.length,
  read(view, { ignoredFields }, workspace) {
    const measures = measuresOf(view, !ignoredFields.includes("authorUrl"));
    const symbols = workspace.blankInt32s(NAMES.length);
    for (let i = 0; i < symbols.length; i++) symbols[i] = Math.round(PROMOTION_UNITS * Number(measures[NAMES[i]]));
    return { symbols };
  },
  vectorize(symbols, _, workspace) {
    const vector = new KernelVector(workspace, NAMES.length);
    for (let i = 0; i < symbols.length; i++) if (symbols[i] > 0) vector.push(i, symbols[i] / PROMOTION_UNITS);
    return vector;
  },
  explain(_, { size, indices, values }, contributions, credits, { kernel }) {
    for (let entry = 0; entry < size; entry++) {
      const value = Math.round(PROMOTION_UNITS * values[entry]) / PROMOTION_UNITS;
      credits.contents.push({ feature: NAMES[indices[entry]], value, weight: kernel.floatAt(contributions, entry) });
    }
  },
};
