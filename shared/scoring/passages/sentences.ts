import { PARAGRAPH } from "../../base/text-flags.ts";
import { words } from "../../features/partitions/words.ts";
import type { Model } from "../../model/load.ts";
import type { PostView } from "../../text/post-view.ts";
import type { Kernel } from "../../wasm/kernel.ts";

/** [start, end) in the surface. */
export interface Stretch {
  start: number;
  end: number;
}

export interface WeighedStretch extends Stretch {
  /** What its words add to the margin of `words`. */
  weight: number;
  tokens: number;
}

export interface Sentence extends WeighedStretch {
  endsParagraph: boolean;
  hasLink: boolean;
}

const NUMBERS_EACH = 3;

/** By ../../wasm/assembly/sentences.ts. */
export function sentencesOf(view: PostView, { tables, space }: Model, kernel: Kernel): Sentence[] {
  const { tokens, text, surface, links } = view;
  const table = tables.find(({ partition }) => partition === words);
  const step = table ? table.scaleStep * table.psvm.step : 0;
  const loops = kernel.begin();
  const weights = space.vocabulary.putIndices(tokens.hashes, kernel);
  if (table) loops.weighTokens(weights, tokens.count, kernel.table(table.codes));
  const out = kernel.room(8 * NUMBERS_EACH * tokens.count);
  const count = loops.findSentences(
    kernel.put(surface.codes),
    kernel.put(surface.flags),
    surface.codes.length,
    kernel.put(text.origins),
    kernel.put(tokens.starts),
    kernel.put(tokens.ends),
    weights,
    tokens.count,
    out,
  );

  const found = new Float64Array(kernel.buffer, out, NUMBERS_EACH * count);
  const sentences: Sentence[] = [];
  for (let at = 0, start = 0, link = 0; at < found.length; at += NUMBERS_EACH) {
    const end = found[at] | 0;
    const linksBefore = link;
    while (link < links.length && links[link].start < end) link++;
    sentences.push({
      start,
      end,
      weight: step * found[at + 2],
      tokens: found[at + 1] | 0,
      endsParagraph: (surface.flags[end - 1] & PARAGRAPH) !== 0,
      hasLink: link > linksBefore,
    });
    start = end;
  }
  return sentences;
}
