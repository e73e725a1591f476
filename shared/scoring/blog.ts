// A blog's log-odds is the mean over the worst third of its posts, after the very worst is set aside.
// So one stray post counts for nothing, and a mean cannot pile mild posts up into certainty.

import { sigmoid } from "../base/logistic.ts";
import type { Model } from "../model/load.ts";
import type { Post } from "../post/post.ts";
import { textKey } from "../post/same-post.ts";
import type { Reason, Result } from "./result.ts";
import { roundedWeight } from "./result.ts";
import { verdictOf } from "./verdict.ts";

const LISTED = 3;

/** `results` are those of `posts`, at least one, all by one model and variant. */
export function judgeBlog({ file, starter }: Model, posts: Post[], results: Result[]): Result {
  const texts = new Set<string>();
  const worstFirst = results
    .map((result, index) => ({ result, index }))
    .sort((a, b) => b.result.logOdds - a.result.logOdds)
    .filter(({ index }) => texts.size < texts.add(textKey(posts[index])).size);
  const alone = worstFirst.length === 1;
  const counted = (alone ? worstFirst : worstFirst.slice(1, 1 + Math.ceil(worstFirst.length / 3))).map(
    ({ result }) => result,
  );
  const mean = (value: (result: Result) => number): number =>
    counted.reduce((sum, result) => sum + value(result), 0) / counted.length;
  const logOdds = mean((result) => result.logOdds);
  const spared = counted.flatMap(({ reasons }) =>
    reasons.filter(({ code }) => code === "unfamiliar" || code === "spared"),
  );
  const mostlySpared = 2 * spared.length > counted.length;

  const mostlyUnbacked = starter && 2 * counted.filter(({ verdict }) => verdict === "spam").length <= counted.length;

  // A splog of copied articles has no post that scores high.
  const pitches = worstFirst.flatMap(({ result }) => result.reasons.filter(({ code }) => code === "passage"));
  const isPadded = pitches.length >= (alone ? 1 : Math.max(2, worstFirst.length / 3));
  const byScore = verdictOf(
    logOdds,
    file.variants[results[0].variant].thresholds,
    alone || mostlySpared || mostlyUnbacked,
  );

  const hosts = new Map<string, number>();
  for (const reason of worstFirst.flatMap(({ result }) => result.reasons)) {
    if (reason.code === "link")
      hosts.set(reason.host, (hosts.get(reason.host) ?? 0) + reason.weight / worstFirst.length);
  }
  const reasons: Reason[] = [
    ...(mostlySpared ? spared.slice(0, 1) : []),
    ...(isPadded ? pitches.slice(0, 1) : []),
    ...(alone ? [{ code: "single-post" as const }] : []),
    ...worstFirst
      .slice(0, LISTED)
      .map(({ result, index }) => ({ code: "post" as const, index, id: result.id, probability: result.probability })),
    ...[...hosts]
      .filter(([, weight]) => weight > 0)
      .sort((a, b) => b[1] - a[1])
      .slice(0, LISTED)
      .map(([host, weight]) => ({ code: "link" as const, host, weight: roundedWeight(weight) })),
  ];
  const { variant, model, bias } = results[0];
  const terms = new Set(counted.flatMap(({ partitions }) => Object.keys(partitions)));
  return {
    verdict: isPadded && byScore === "allow" ? "review" : byScore,
    probability: sigmoid(logOdds),
    logOdds,
    variant,
    model,
    partitions: Object.fromEntries([...terms].map((name) => [name, mean((result) => result.partitions[name] ?? 0)])),
    bias,
    reasons,
  };
}
