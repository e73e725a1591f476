import { avalanche } from "../../shared/base/hash.ts";

/** Uniform on [0, 1). */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  let state = avalanche(seed);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (avalanche(state) >>> 0) / 2 ** 32;
  };
}

/** Shuffles the first `length` items in place. */
export function shuffle<T extends { length: number; [index: number]: unknown }>(
  items: T,
  random: Random,
  length: number = items.length,
): T {
  for (let i = length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    const item = items[i];
    items[i] = items[j];
    items[j] = item;
  }
  return items;
}
