import { sigmoid } from "../base/logistic.ts";
import type { Shortfall } from "../features/familiarity.ts";
import { isUnfamiliar, shortfallOfViews } from "../features/familiarity.ts";
import type { SparseVector } from "../features/partition.ts";
import { dot } from "../live/live-vector.ts";
import { stepSize } from "../live/step.ts";
import type { Model } from "../model/load.ts";
import type { Variant } from "../model/variant.ts";
import type { Label } from "../post/post.ts";
import { ParsedPost } from "../text/parsed-post.ts";
import type { Workspace } from "../wasm/workspace.ts";
import { familiarPassages } from "./familiar-passages.ts";
import type { Outcome, Reason, Result } from "./result.ts";
import { roundedWeight } from "./result.ts";
import type { Verdict } from "./verdict.ts";
import { verdictOf } from "./verdict.ts";
import { ViewScores } from "./view-scores.ts";

/** What a host's labels add to one arm's score of one post. */
export interface Learnt {
  /** The live layer's. */
  weights?: Float32Array;
  /** How much of what they add towards spam is ignored. */
  deadZone?: number;
  /** In log-odds, from labels on the writer's other posts. */
  writer: number;
}

/** The view that scores highest, and what follows from it. */
interface Judgement {
  scores: ViewScores;
  live: number;
  logOdds: number;
  verdict: Verdict;
  /** Why the verdict is not what the thresholds alone would give. */
  guards: Reason[];
  /** The model's own score is no grounds to block. */
  needsBacking: boolean;
}

const NOTHING_LEARNT: Learnt = { writer: 0 };
/** In log-odds: this much from labels makes up for an unfamiliar post, or for a starter model. */
const BACKING = 3;
/** A spam label on such a post is learnt as if the model had given it no more than this. */
const MAX_UNBACKED = 4;

/** A post scored by both variants of one model. A shadow arm needs no reasons, so they are worked out on request. */
export class PostScores {
  private readonly model: Model;
  private readonly workspace: Workspace;
  private readonly generation: number;
  private readonly views: ViewScores[];
  private readonly shortfall: Shortfall | undefined;
  private passages: { text: string; scores: ViewScores }[] | undefined;

  constructor(model: Model, parsed: ParsedPost, workspace: Workspace) {
    this.model = model;
    this.workspace = workspace;
    this.generation = workspace.generation;
    const views = parsed.views(model.space.settings.tagging);
    this.views = views.map((view) => new ViewScores(model, view, workspace));
    this.shortfall = shortfallOfViews(views, model.evidence);
  }

  outcome(variant: Variant, learnt: Learnt = NOTHING_LEARNT): Outcome {
    return this.outcomeOf(this.judge(variant, learnt), variant, learnt);
  }

  result(variant: Variant, learnt: Learnt = NOTHING_LEARNT): Result {
    const judgement = this.judge(variant, learnt);
    const { scores, live, logOdds, verdict, guards } = judgement;
    const reasons = [...guards];
    if (roundedWeight(live) !== 0) reasons.push({ code: "live", weight: roundedWeight(live) });
    if (learnt.writer !== 0) reasons.push({ code: "writer", weight: learnt.writer });
    reasons.push(...scores.reasons(variant, logOdds > 0 ? 1 : -1, learnt.weights));
    const category = verdict === "allow" ? undefined : scores.category();
    return { ...this.outcomeOf(judgement, variant, learnt), category, reasons };
  }

  /** The live layer's step for a label on this post, and the verdict without it. */
  stepFor(
    label: Label,
    margin: number,
    variant: Variant,
    learnt: Learnt,
  ): { size: number; z: SparseVector; verdict: Verdict } {
    const { scores, live, logOdds, verdict, needsBacking } = this.judge(variant, { ...learnt, writer: 0 });
    const from = label === "spam" && needsBacking ? Math.min(logOdds, MAX_UNBACKED + live) : logOdds;
    return {
      size: stepSize(label, margin, from, scores.liveVector, this.model.hamMean),
      z: scores.liveVector,
      verdict,
    };
  }

  private judge(variant: Variant, learnt: Learnt): Judgement {
    this.workspace.checkGeneration(this.generation);
    const { model, shortfall } = this;
    const { thresholds } = model.file.variants[variant];
    const { scores, live, logOdds } = highest(this.views, variant, learnt);
    const backed = live + learnt.writer >= BACKING;
    const unfamiliar = shortfall && isUnfamiliar(shortfall, scores.logOdds[variant], thresholds.spamAbove);
    const needsBacking = Boolean(unfamiliar) || model.starter;
    let verdict = verdictOf(logOdds, thresholds, needsBacking && !backed);
    const guards: Reason[] = [];
    if (unfamiliar && !backed) {
      const passage = this.spamPassage(variant, learnt);
      if (passage) verdict = "review";
      guards.push(passage ?? { code: "unfamiliar", knownWords: shortfall.knownWords, needed: shortfall.needed });
    } else if (verdict === "review" && logOdds > thresholds.spamAbove) guards.push({ code: "starter" });
    return { scores, live, logOdds, verdict, guards, needsBacking };
  }

  private spamPassage(variant: Variant, learnt: Learnt): Reason | undefined {
    const { model, workspace } = this;
    this.passages ??= familiarPassages(this.views[this.views.length - 1].view, model.evidence).map((text) => {
      const [view] = new ParsedPost({ content: text, format: "text" }, workspace).views(model.space.settings.tagging);
      return { text, scores: new ViewScores(model, view, workspace) };
    });
    for (const { text, scores } of this.passages) {
      const { logOdds } = highest([scores], variant, learnt);
      if (logOdds > model.file.variants[variant].thresholds.spamAbove)
        return { code: "passage", text, probability: sigmoid(logOdds) };
    }
    return undefined;
  }

  private outcomeOf({ scores, live, logOdds, verdict }: Judgement, variant: Variant, { writer }: Learnt): Outcome {
    const { file } = this.model;
    const partitions = scores.contributions(variant);
    if (live !== 0) partitions.live = live;
    if (writer !== 0) partitions.writer = writer;
    return {
      id: scores.view.post.id,
      verdict,
      probability: sigmoid(logOdds),
      logOdds,
      variant,
      model: file.id,
      partitions,
      bias: file.variants[variant].constant,
    };
  }
}

function highest(
  views: ViewScores[],
  variant: Variant,
  { weights, deadZone = 0, writer }: Learnt,
): Pick<Judgement, "scores" | "live" | "logOdds"> {
  return views
    .map((scores) => {
      const sum = weights ? dot(weights, scores.liveVector) : 0;
      const live = sum > 0 ? Math.max(0, sum - deadZone) : sum;
      return { scores, live, logOdds: scores.logOdds[variant] + live + writer };
    })
    .reduce((best, one) => (one.logOdds > best.logOdds ? one : best));
}
