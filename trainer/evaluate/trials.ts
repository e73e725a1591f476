// Puts two models through the gate on the same posts.
import type { Config } from "../../edge/settings/config.ts";
import type { Model } from "../../shared/model/load.ts";
import type { Variant } from "../../shared/model/variant.ts";
import type { Row } from "../../shared/post/row.ts";
import { postKey } from "../../shared/post/same-post.ts";
import { withScores } from "../../shared/scoring/one-post.ts";
import type { Check, Limits, Trial, TrialScore } from "./gate.ts";
import { gate } from "./gate.ts";

export interface GateResult {
  variant: Variant;
  passed: boolean;
  checks: Check[];
  /** The posts whose verdicts differ, ham first. */
  changed: Trial[];
}

/** The variants in which the main model answers callers; if it is only a shadow, those in which it scores. */
export function servedVariants({ arms }: Config): Variant[] {
  const own = arms.filter(({ model }) => model === undefined);
  const served = own.filter(({ weight }) => weight > 0);
  return own.length === 0 ? ["psvm"] : [...new Set((served.length > 0 ? served : own).map(({ variant }) => variant))];
}

export function runTrials(
  champion: Model | undefined,
  challenger: Model,
  rows: Row[],
  variant: Variant,
  limits: Limits,
): GateResult {
  const scoreOf = (model: Model, row: Row): TrialScore => {
    const { verdict, logOdds } = withScores(model, row, (scores) => scores.outcome(variant));
    return { verdict, logOdds };
  };
  const trials = rows.map(
    (row): Trial => ({
      id: String(row.id ?? postKey(row)),
      spam: row.label === "spam",
      champion: champion && scoreOf(champion, row),
      challenger: scoreOf(challenger, row),
    }),
  );
  const checks = gate(trials, limits, champion !== undefined);
  const changed = trials
    .filter((trial) => trial.champion && trial.champion.verdict !== trial.challenger.verdict)
    .sort((a, b) => Number(a.spam) - Number(b.spam));
  return { variant, passed: checks.every((check) => check.passed), checks, changed };
}
