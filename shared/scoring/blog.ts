// A blog's log-odds is the mean over the worst third of its posts, after the very worst is set aside.
// So one stray post counts for nothing, and a mean cannot pile mild posts up into certainty.

import { sigmoid } from "../base/logistic.ts";
import type { Model } from "../model/load.ts";
import type { Variant } from "../model/variant.ts";
import type { Post } from "../post/post.ts";
import { textKey } from "../post/same-post.ts";
import type { Reason, Result } from "./result.ts";
import { roundedWeight } from "./result.ts";
import type { Verdict } from "./verdict.ts";
import { verdictOf } from "./verdict.ts";

const LISTED = 3;

/** The reasons of a post's that bear on its blog. A rule on the blog itself is no evidence about its posts. */
const FINDINGS = {
  spared: ({ code }: Reason): boolean => code === "unfamiliar" || code === "spared",
  passage: ({ code }: Reason): boolean => code === "passage",
  denied: (reason: Reason): boolean => reason.code === "rule" && reason.action === "deny" && reason.kind !== "blog",
};
export type Finding = keyof typeof FINDINGS;

/** All that a blog's verdict needs of one post. Posts with the same `key` count once. */
export interface PostGist extends Pick<Result, "verdict" | "logOdds"> {
  key: string;
  findings: Finding[];
}

export function gistOf(key: string, { verdict, logOdds, reasons }: Result): PostGist {
  const findings = (Object.keys(FINDINGS) as Finding[]).filter((name) => reasons.some(FINDINGS[name]));
  return { key, verdict, logOdds, findings };
}

export interface WeighedBlog<Gist> extends Pick<Result, "verdict" | "logOdds"> {
  worstFirst: Gist[];
  /** Those that its log-odds is the mean of. */
  counted: Gist[];
  /** Those that are common enough among its posts to have changed its verdict. */
  findings: Finding[];
}

/** There is at least one post. */
export function weighBlog<Gist extends PostGist>(
  { file, starter }: Model,
  variant: Variant,
  posts: Gist[],
): WeighedBlog<Gist> {
  const keys = new Set<string>();
  const worstFirst = posts
    .toSorted((a, b) => b.logOdds - a.logOdds)
    .filter(({ key }) => keys.size < keys.add(key).size);
  const alone = worstFirst.length === 1;
  const counted = alone ? worstFirst : worstFirst.slice(1, 1 + Math.ceil(worstFirst.length / 3));
  const logOdds = counted.reduce((sum, post) => sum + post.logOdds, 0) / counted.length;
  const having = (finding: Finding, some: Gist[]): number =>
    some.filter(({ findings }) => findings.includes(finding)).length;
  const habit = Math.max(2, worstFirst.length / 3);
  const found: Record<Finding, boolean> = {
    denied: having("denied", worstFirst) >= habit,
    spared: 2 * having("spared", counted) > counted.length,
    // A splog of copied articles has no post that scores high.
    passage: having("passage", worstFirst) >= (alone ? 1 : habit),
  };
  const mostlyUnbacked = starter && 2 * counted.filter(({ verdict }) => verdict === "spam").length <= counted.length;
  const byScore = verdictOf(logOdds, file.variants[variant].thresholds, alone || found.spared || mostlyUnbacked);
  const verdict: Verdict = found.denied ? "spam" : found.passage && byScore === "allow" ? "review" : byScore;
  const findings = (Object.keys(found) as Finding[]).filter((name) => found[name]);
  return { verdict, logOdds, worstFirst, counted, findings };
}

/** Each rule that caught a post, or the first reason of another kind. */
function reasonsFor(finding: Finding, results: Result[]): Reason[] {
  const found = results.flatMap(({ reasons }) => reasons.filter(FINDINGS[finding]));
  return finding === "denied"
    ? [...new Map(found.map((rule) => [JSON.stringify(rule), rule])).values()]
    : found.slice(0, 1);
}

/** `results` are those of `posts`, at least one, all by one model and variant. */
export function judgeBlog(by: Model, posts: Post[], results: Result[]): Result {
  const { variant, model, bias } = results[0];
  const gists = results.map((result, index) => ({ ...gistOf(textKey(posts[index]), result), result, index }));
  const { verdict, logOdds, worstFirst, counted, findings } = weighBlog(by, variant, gists);
  const worstResults = worstFirst.map(({ result }) => result);
  const hosts = new Map<string, number>();
  for (const reason of worstResults.flatMap(({ reasons }) => reasons)) {
    if (reason.code === "link")
      hosts.set(reason.host, (hosts.get(reason.host) ?? 0) + reason.weight / worstFirst.length);
  }
  const reasons: Reason[] = [
    ...findings.flatMap((finding) => reasonsFor(finding, worstResults)),
    ...(worstFirst.length === 1 ? [{ code: "single-post" as const }] : []),
    ...worstFirst
      .slice(0, LISTED)
      .map(({ result, index }) => ({ code: "post" as const, index, id: result.id, probability: result.probability })),
    ...[...hosts]
      .filter(([, weight]) => weight > 0)
      .sort((a, b) => b[1] - a[1])
      .slice(0, LISTED)
      .map(([host, weight]) => ({ code: "link" as const, host, weight: roundedWeight(weight) })),
  ];
  const terms = new Set(counted.flatMap(({ result }) => Object.keys(result.partitions)));
  const meanOf = (name: string): number =>
    counted.reduce((sum, { result }) => sum + (result.partitions[name] ?? 0), 0) / counted.length;
  const partitions = Object.fromEntries([...terms].map((name) => [name, meanOf(name)]));
  return { verdict, probability: sigmoid(logOdds), logOdds, variant, model, partitions, bias, reasons };
}
