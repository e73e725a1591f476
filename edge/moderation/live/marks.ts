// What is remembered of posts and writers. A mark is one number: 48 bits of a name's hash, and a fact about it.
// Stored lessons depend on these values.
import { fingerprint } from "../../../shared/base/hash.ts";
import type { Label } from "../../../shared/post/post.ts";

const FACTS = ["labelled", "unconfirmed", "judged whole", "moved weights"] as const;
export type Fact = (typeof FACTS)[number];

const HASH_DIGITS = 12;

/** The first of a name's marks. */
export function markBase(name: string): number {
  return Number.parseInt(fingerprint(name).slice(0, HASH_DIGITS), 16) * 2 * FACTS.length;
}

/** For a host, contact or text that labelled posts have. */
export const tieMarkBase = (hash: string): number => markBase(`tie ${hash}`);

export function markOf(base: number, fact: Fact, label: Label): number {
  return base + 2 * FACTS.indexOf(fact) + Number(label === "spam");
}

/** A sorted list with repeats, which a snapshot holds as it is. */
export class Marks {
  private items: Float64Array;
  private length: number;

  constructor(items: Float64Array = new Float64Array(0)) {
    this.items = items;
    this.length = items.length;
  }

  get all(): Float64Array {
    return this.items.subarray(0, this.length);
  }

  get isEmpty(): boolean {
    return this.length === 0;
  }

  count(mark: number): number {
    return this.firstFrom(mark + 1) - this.firstFrom(mark);
  }

  add(mark: number): void {
    if (this.length === this.items.length) {
      const larger = new Float64Array(256 + Math.ceil(1.25 * this.length));
      larger.set(this.items);
      this.items = larger;
    }
    const at = this.firstFrom(mark);
    this.items.copyWithin(at + 1, at, this.length++);
    this.items[at] = mark;
  }

  remove(mark: number): void {
    const at = this.firstFrom(mark);
    if (at < this.length && this.items[at] === mark) this.items.copyWithin(at, at + 1, this.length--);
  }

  private firstFrom(mark: number): number {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.items[middle] < mark) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
