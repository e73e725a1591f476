import { range } from "../../trainer/base/arrays.ts";
import { seededRandom, shuffle } from "../../trainer/base/random.ts";
import { readLines } from "./data.js";

/** Booleans, categories, numbers and hashes in turn. */
export function randomSignals(count, random) {
  const kinds = [
    () => random() < 0.3,
    () => `c${Math.floor(8 * random())}`,
    () => Math.round(2 ** (12 * random())),
    () => random().toString(36).slice(2, 4),
  ];
  return Object.fromEntries(range(count).map((i) => [`s${i}`, kinds[i % kinds.length]()]));
}

/** 600 comments that the fixtures' model has not seen. One label in twelve is turned round, so that any model errs. */
export function unseenPosts() {
  const rows = ["en-readers", "en-link-drops", "other-languages"].flatMap((name) =>
    readLines(`fixtures/${name}.jsonl`),
  );
  return shuffle(rows, seededRandom(1))
    .slice(0, 600)
    .map(({ content, label }, i) => ({ content, label: (label === "spam") === i % 12 > 0 ? "spam" : "ham" }));
}
