import type { Variant } from "../model/variant.ts";
import type { Verdict } from "./verdict.ts";

/** A `weight` is in log-odds: above zero speaks for spam, below zero against. */
export type Reason =
  /** `text` is the word as the model reads it, and `typed` the same word as it first stands in the post. */
  | { code: "word"; text: string; typed: string; weight: number }
  | { code: "link"; host: string; weight: number }
  | { code: "topic"; topic: number; words: string[]; weight: number }
  | { code: "content"; feature: string; value: number; weight: number }
  | { code: "hidden"; what: "links" | "words" }
  | { code: "partial"; partitions: string[] }
  | { code: "unfamiliar"; knownWords: number; needed: number }
  | { code: "rule"; action: "allow" | "deny"; kind: string; value: string }
  /** For a whole blog: one of its worst posts, by its place among those sent. */
  | { code: "post"; index: number; id?: string | number; probability: number }
  | { code: "single-post" };

export interface Result {
  id?: string | number;
  verdict: Verdict;
  probability: number;
  logOdds: number;
  variant: Variant;
  model: string;
  /** The kind of spam that it is most like, unless the verdict is `allow`. */
  category?: string;
  /** These and `bias` add up to `logOdds`. */
  partitions: Record<string, number>;
  bias: number;
  reasons: Reason[];
}

/** A result without the parts that take extra work. */
export type Outcome = Omit<Result, "reasons" | "category">;

/** What a Worker adds. */
export interface ServedResult extends Result {
  arm: string;
  /** With a database: the id to give feedback on. */
  decision?: string;
  /** In observe-only mode: the real verdict. */
  observed?: Verdict;
}
