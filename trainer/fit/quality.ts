// A model's thresholds, and its verdicts on the posts that it was trained on, each scored by a model that had not seen it.

import { sigmoid, softplus } from "../../shared/base/logistic.ts";
import { shortfallOfViews } from "../../shared/features/familiarity.ts";
import { Vocabulary } from "../../shared/features/vocabulary.ts";
import type { ModelFile, Quality } from "../../shared/model/schema.ts";
import type { Variant } from "../../shared/model/variant.ts";
import { byVariant, VARIANTS } from "../../shared/model/variant.ts";
import { guarded } from "../../shared/scoring/guards.ts";
import { NOTHING_LEARNT } from "../../shared/scoring/learnt.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import type { JudgedPost } from "../base/verdict-counts.ts";
import { countVerdicts } from "../base/verdict-counts.ts";
import { areaUnderCurve } from "../linear/roc.ts";
import type { Prepared } from "../prepare/prepare.ts";
import type { TrainSettings } from "../prepare/settings.ts";
import { isOwnHam } from "../prepare/starter.ts";
import { allowBelowForOwnHam, fitThresholds } from "./thresholds.ts";

interface OutOfFoldScore extends JudgedPost {
  spam: boolean;
  logOdds: number;
}

function qualityOf(posts: OutOfFoldScore[]): Quality {
  const { errors, blocked, published, akismetPublished, held } = countVerdicts(posts);
  return {
    errors,
    logLoss: posts.reduce((sum, { spam, logOdds }) => sum + softplus(spam ? -logOdds : logOdds), 0) / posts.length,
    auc: areaUnderCurve(posts),
    hamBlocked: blocked,
    spamAllowed: published,
    akismetPublished,
    review: held,
  };
}

export function judgeOutOfFold(
  { labelled, evidence: chosen, space }: Prepared,
  logOdds: Record<Variant, number[]>,
  { falsePositiveRate, starter }: TrainSettings,
): Record<Variant, Omit<ModelFile["variants"]["psvm"], "constant">> {
  const bounds = byVariant((variant) => {
    const of = (holds: typeof isOwnHam): number[] => logOdds[variant].filter((_, row) => holds(labelled[row]));
    const fitted = fitThresholds(
      of(({ label }) => label === "ham"),
      falsePositiveRate,
    );
    if (starter) fitted.thresholds.allowBelow = allowBelowForOwnHam(of(isOwnHam));
    return fitted;
  });
  const [vocabulary, pairs, spamDomains] = [space.words, chosen.pairs, chosen.spamDomains].map(
    (list) => new Vocabulary(list),
  );
  const evidence = { ...chosen, vocabulary, pairs, spamDomains };
  const workspace = new Workspace();
  const scored = labelled.map((post, row) => {
    workspace.reset();
    // The guards only matter to a post that leans to spam, so only those are read again.
    const leansToSpam = VARIANTS.some((variant) => logOdds[variant][row] >= 0);
    const views = leansToSpam ? new ParsedPost(post, workspace).views(space.settings.tagging) : [];
    const shortfall = shortfallOfViews(views, evidence, workspace.kernel);
    return byVariant((variant): OutOfFoldScore => {
      const [own, { thresholds }] = [logOdds[variant][row], bounds[variant]];
      const weighed = { view: views[0], shortfall, own, live: 0, origin: 0, blame: () => 0 };
      const { verdict, guards } = guarded({ starter, evidence }, thresholds, weighed, NOTHING_LEARNT);
      return { spam: post.label === "spam", logOdds: own, probability: sigmoid(own), verdict, reasons: guards };
    });
  });
  return byVariant((variant) => ({ ...bounds[variant], quality: qualityOf(scored.map((one) => one[variant])) }));
}
