import type { Variant } from "../model/variant.ts";
import type { Label, Signal } from "../post/post.ts";
import type { Tie } from "../promotion/tie.ts";
import type { Standing } from "./standing/term.ts";
import type { Verdict } from "./verdict.ts";

/** `markup` is text that a browser does not render, such as a comment or an attribute. */
export const PASSAGE_PLACES = ["body", "title", "author", "hidden", "markup"] as const;
export type PassagePlace = (typeof PASSAGE_PLACES)[number];

/**
 * Why a post is only held: too few real posts were in its language, or had links; labels blamed what other posts with
 * such a text promoted; or it only quotes a promotion.
 */
export const SPARED_FOR = ["language", "links", "other-pitch", "quotation"] as const;
export type SparedFor = (typeof SPARED_FOR)[number];

export const MISSING = ["rules", "labels", "standing"] as const;
export type Missing = (typeof MISSING)[number];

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
  /** A part of the post that scores as spam by itself. */
  | { code: "passage"; place: PassagePlace; text: string; probability: number }
  /** The starter model takes the post for spam, and no label backs it. */
  | { code: "starter" }
  | { code: "spared"; why: SparedFor }
  /** Labels on similar posts would block it, and they have come to block known ham too. */
  | { code: "brake" }
  /** What labels on similar posts add. */
  | { code: "live"; weight: number }
  /** What the writer's other posts add, and how many of them counted. */
  | { code: "writer"; weight: number; standing?: Standing }
  | { code: "signal"; name: string; value: Signal; weight: number }
  /** The signal `honeypot` is true. */
  | { code: "honeypot" }
  /** Many new writers have lately shared this with it. `ring` is that tie's hash. */
  | { code: "ring"; ring: string; kind: Tie["kind"]; value?: string }
  /** A post that was labelled spam promoted this too. This one may only have `cited` it. */
  | { code: "known-spam"; kind: Tie["kind"]; value: string; cited?: boolean }
  /** A label on this very post, or on its writer as a whole, decided the verdict. */
  | { code: "labelled"; what: "post" | "writer"; label: Label }
  | { code: "rule"; action: "allow" | "hold" | "deny"; kind: string; value: string }
  /** The database was too slow to give these, so the verdict was reached without them. */
  | { code: "incomplete"; missing: Missing[] }
  /** For a whole blog: one of its worst posts, by its place among those sent. */
  | { code: "post"; index: number; id?: string | number; probability: number }
  | { code: "single-post" };

export const roundedWeight = (weight: number): number => Math.round(weight * 1000) / 1000;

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
