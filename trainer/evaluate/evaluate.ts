import type { Estimate } from "../../shared/base/statistics.ts";
import { wilson } from "../../shared/base/statistics.ts";
import type { Model } from "../../shared/model/load.ts";
import type { Variant } from "../../shared/model/variant.ts";
import { byVariant } from "../../shared/model/variant.ts";
import type { Row } from "../../shared/post/row.ts";
import { writerOf } from "../../shared/post/writer.ts";
import { countsAsSpam } from "../../shared/scoring/binary-verdict.ts";
import { withScores } from "../../shared/scoring/one-post.ts";
import type { Result } from "../../shared/scoring/result.ts";
import { spellTokens } from "../../shared/text/post-view.ts";
import { range } from "../base/arrays.ts";
import type { Advance } from "../base/progress.ts";
import { countVerdicts } from "../base/verdict-counts.ts";
import { rankingQuality } from "./ranking-quality.ts";
import { scriptOfPost } from "./writing-systems.ts";

export interface ScoredRow extends Result {
  row: Row;
  spam: boolean;
  writer: string | undefined;
  script: string;
}

/** A measure is absent where it has no posts to go on. */
export interface Metrics {
  posts: { spam: number; ham: number };
  estimates: Partial<Record<keyof typeof METRIC_NAMES, Estimate>>;
  /** The mean gap between probability and outcome, over the bins. */
  calibrationError: number;
  calibration: { posts: number; probability: number; spam: Estimate }[];
}

export interface Evaluation {
  all: Metrics;
  byScript: Record<string, Metrics>;
  /** Each category's spam, with all the ham. */
  byCategory: Record<string, Metrics>;
}

export const METRIC_NAMES = {
  hamBlocked: "ham blocked",
  spamAllowed: "spam published",
  review: "held for a moderator",
  akismetFalsePositives: "ham that Akismet clients take for spam",
  akismetPublished: "spam that Akismet clients would publish",
  allow: "verdict allow",
  spam: "verdict spam",
  accuracy: "accuracy at probability 0.5",
  precision: "precision",
  recall: "recall",
  auc: "AUC",
  recallAt1PercentFpr: "recall at 1% false positives",
  categoryRight: "category named rightly",
};

const BINS = 10;

const share = (count: number, total: number): Estimate | undefined =>
  total > 0 ? wilson(count / total, total) : undefined;

const shareOf = (posts: ScoredRow[], holds: (post: ScoredRow) => boolean): Estimate | undefined =>
  share(posts.filter(holds).length, posts.length);

function measure(posts: ScoredRow[], namesCategories: boolean): Metrics {
  const spam = posts.filter((post) => post.spam);
  const ham = posts.filter((post) => !post.spam);
  const counts = countVerdicts(posts);
  const leans = ({ logOdds }: ScoredRow): boolean => logOdds > 0;
  const has =
    (wanted: string) =>
    ({ verdict }: ScoredRow): boolean =>
      verdict === wanted;
  const calibration = range(BINS)
    .map((bin) => posts.filter(({ probability }) => Math.min(BINS - 1, Math.floor(BINS * probability)) === bin))
    .filter((bin) => bin.length > 0)
    .map((bin) => ({
      posts: bin.length,
      probability: bin.reduce((sum, { probability }) => sum + probability, 0) / bin.length,
      spam: shareOf(bin, (post) => post.spam) as Estimate,
    }));
  return {
    posts: { spam: spam.length, ham: ham.length },
    estimates: {
      accuracy: share(counts.posts - counts.errors, counts.posts),
      precision: shareOf(posts.filter(leans), (post) => post.spam),
      recall: shareOf(spam, leans),
      ...(spam.length > 0 && ham.length > 0 ? rankingQuality(posts) : {}),
      hamBlocked: share(counts.blocked, counts.ham),
      spamAllowed: share(counts.published, counts.spam),
      akismetFalsePositives: shareOf(ham, countsAsSpam),
      akismetPublished: share(counts.akismetPublished, counts.spam),
      allow: shareOf(posts, has("allow")),
      review: share(counts.held, counts.posts),
      spam: shareOf(posts, has("spam")),
      categoryRight: shareOf(
        spam.filter(({ row }) => namesCategories && row.category),
        ({ row, category }) => category === row.category,
      ),
    },
    calibrationError:
      calibration.reduce((sum, bin) => sum + bin.posts * Math.abs(bin.probability - bin.spam.value), 0) / posts.length,
    calibration,
  };
}

export function scoreRows(model: Model, rows: Row[], advance: Advance): Record<Variant, ScoredRow[]> {
  const scored = rows.map((row) => {
    const [results, tokens] = withScores(
      model,
      row,
      (scores, parsed) => [byVariant((variant) => scores.result(variant)), spellTokens(parsed.views()[0])] as const,
    );
    const facts = { row, spam: row.label === "spam", writer: writerOf(row)?.key, script: scriptOfPost(tokens) };
    advance(1);
    return byVariant((variant) => ({ ...results[variant], ...facts }));
  });
  return byVariant((variant) => scored.map((both) => both[variant]));
}

export function evaluate(model: Model, posts: ScoredRow[]): Evaluation {
  const of = (group: ScoredRow[]): Metrics => measure(group, model.categories.length > 0);
  const by = (key: (post: ScoredRow) => string | undefined, also: ScoredRow[]): Record<string, Metrics> => {
    const names = [...new Set(posts.flatMap((post) => key(post) ?? []))].sort();
    return Object.fromEntries(
      names.map((name) => [name, of([...posts.filter((post) => key(post) === name), ...also])]),
    );
  };
  return {
    all: of(posts),
    byScript: by(({ script }) => script, []),
    byCategory: by(
      ({ spam, row }) => (spam ? row.category : undefined),
      posts.filter(({ spam }) => !spam),
    ),
  };
}
