import { MAX_EXPANSION } from "../base/character-classes.ts";
import type { Workspace } from "../wasm/workspace.ts";
import type { Surface } from "./layout.ts";

/** Lower-case NFKC text without markup or disguise. The three arrays run side by side. */
export interface CleanText {
  codes: Int32Array;
  classes: Uint8Array;
  /** Where each character lies in the surface. */
  origins: Int32Array;
  length: number;
}

export interface CharacterCounts {
  capitals: number;
  digits: number;
  anchor: number;
  invisible: number;
  styled: number;
  /** Bit c is set when the text has a character of class c. */
  classesSeen: number;
  /** False when there can be no spaced-out word, which saves looking for one. */
  hasLoneLetters: boolean;
}

/** Zeros after the codes and the classes, for those who look ahead. */
const LOOKAHEAD = 4;
const COUNTS_BYTES = 32;

/** By ../wasm/assembly/clean.ts. */
export function clean(surface: Surface, workspace: Workspace): { text: CleanText; counts: CharacterCounts } {
  const { kernel } = workspace;
  const loops = kernel.begin();
  const typedLength = surface.codes.length;
  const typed = kernel.put(surface.codes);
  const flags = kernel.put(surface.flags);
  const counts = kernel.room(COUNTS_BYTES);
  const codes = kernel.room(4 * MAX_EXPANSION * typedLength);
  const classes = kernel.room(MAX_EXPANSION * typedLength);
  const origins = kernel.room(4 * MAX_EXPANSION * typedLength);
  const length = loops.clean(typed, flags, typedLength, codes, classes, origins, counts);
  const count = (place: number): number => kernel.intAt(counts, place);
  return {
    text: {
      codes: workspace.int32sAt(codes, length + LOOKAHEAD),
      classes: workspace.bytesAt(classes, length + LOOKAHEAD),
      origins: workspace.int32sAt(origins, length),
      length,
    },
    counts: {
      capitals: count(0),
      digits: count(1),
      anchor: count(2),
      invisible: count(3),
      styled: count(4),
      classesSeen: count(5),
      hasLoneLetters: count(6) !== 0,
    },
  };
}
