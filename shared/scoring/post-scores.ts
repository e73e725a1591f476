import { sigmoid } from "../base/logistic.ts";
import type { Shortfall } from "../features/familiarity.ts";
import { shortfallOfViews } from "../features/familiarity.ts";
import { readSignals } from "../features/partitions/signals.ts";
import type { WeighedSignal } from "../live/signal-table.ts";
import { totalOf, weighSignals } from "../live/signal-table.ts";
import type { Model } from "../model/load.ts";
import type { Variant } from "../model/variant.ts";
import { hiddenTargets } from "../promotion/promotions.ts";
import type { ParsedPost } from "../text/parsed-post.ts";
import type { Workspace } from "../wasm/workspace.ts";
import { isCommonplace } from "./commonplace.ts";
import type { Guarded } from "./guards.ts";
import { guarded } from "./guards.ts";
import type { Learnt } from "./learnt.ts";
import { blameOf, liveTerm, NOTHING_LEARNT } from "./learnt.ts";
import { familiarPassages } from "./passages/familiar.ts";
import type { JudgedPassage, Passage } from "./passages/passages.ts";
import { holds, passageReason, passagesOf, worstPassage } from "./passages/passages.ts";
import type { Outcome, Reason, Result } from "./result.ts";
import { roundedWeight } from "./result.ts";
import { writerTerm } from "./standing/term.ts";
import type { Verdict } from "./verdict.ts";
import { ViewScores } from "./view-scores.ts";
import { worstPart } from "./worst-part.ts";

interface Highest {
  scores: ViewScores;
  live: number;
  signals: WeighedSignal[];
  writer: number;
  logOdds: number;
}

/** The view that scores highest, and what follows from it. */
interface Judgement extends Highest, Guarded {
  /** Looked for only in a post that leans to ham. */
  passage?: JudgedPassage;
}

/** The most that labels on other posts can make of a commonplace one: held, and not spam to an Akismet client. */
const MAX_COMMONPLACE = -0.1;
/** So many hidden links to what a post does not show are no accident, and hold it. */
const MIN_HIDDEN_TARGETS = 2;

/** A post scored by both variants of one model. A shadow arm needs no reasons, so they are worked out on request. */
export class PostScores {
  readonly model: Model;
  private readonly workspace: Workspace;
  private readonly generation: number;
  private readonly parsed: ParsedPost;
  private readonly isWhole: boolean;
  private readonly views: ViewScores[];
  private readonly shortfall: Shortfall | undefined;
  private readonly judgements: { variant: Variant; learnt: Learnt; judgement: Judgement }[] = [];
  private passages: Passage[] | undefined;
  private familiar: Passage[] | undefined;

  constructor(model: Model, parsed: ParsedPost, workspace: Workspace) {
    this.model = model;
    this.workspace = workspace;
    this.generation = workspace.generation;
    this.isWhole = parsed.isWhole;
    this.parsed = parsed.isWhole ? parsed : worstPart(parsed, model);
    const views = this.parsed.views(model.space.settings.tagging);
    this.views = views.map((view) => new ViewScores(model, view, workspace));
    this.shortfall = shortfallOfViews(views, model.evidence, workspace.kernel);
  }

  outcome(variant: Variant, learnt: Learnt = NOTHING_LEARNT): Outcome {
    return this.outcomeOf(this.judge(variant, learnt), variant);
  }

  result(variant: Variant, learnt: Learnt = NOTHING_LEARNT): Result {
    const judgement = this.judge(variant, learnt);
    const { scores, live, signals, writer, logOdds, verdict, guards, passage } = judgement;
    const reasons = [...guards];
    if (roundedWeight(live) !== 0) reasons.push({ code: "live", weight: roundedWeight(live) });
    if (writer !== 0) reasons.push({ code: "writer", weight: roundedWeight(writer), standing: learnt.standing });
    const weights = live === 0 ? undefined : learnt.weights;
    reasons.push(...scores.reasons(variant, logOdds > 0 ? 1 : -1, { weights, signals }, this.isWhole));
    const category = verdict === "allow" ? undefined : (holds(passage) ? passage.scores : scores).category();
    return Object.assign(this.outcomeOf(judgement, variant), { category, reasons });
  }

  /** An arm asks with the same `learnt` for its answer and for the log. */
  judge(variant: Variant, learnt: Learnt): Judgement {
    this.workspace.checkGeneration(this.generation);
    const known = this.judgements.find((one) => one.learnt === learnt && one.variant === variant);
    if (known) return known.judgement;
    const judgement = this.judgeAfresh(variant, learnt);
    this.judgements.push({ variant, learnt, judgement });
    return judgement;
  }

  private judgeAfresh(variant: Variant, learnt: Learnt): Judgement {
    const highest = this.highest(variant, learnt);
    const { model, shortfall } = this;
    const { scores, live, signals, writer } = highest;
    const weighed = {
      view: scores.view,
      shortfall,
      own: scores.logOdds[variant],
      live,
      origin: writer + totalOf(signals),
      blame: () => blameOf(scores, learnt),
    };
    const { verdict, guards, needsBacking } = guarded(model, model.file.variants[variant].thresholds, weighed, learnt);
    const isUnfamiliar = guards[0]?.code === "unfamiliar";
    const passage = highest.logOdds < 0 || isUnfamiliar ? this.worstPassage(variant, learnt) : undefined;
    const judged = (verdict: Verdict, guards: Reason[]): Judgement => ({
      ...highest,
      verdict,
      guards,
      needsBacking,
      passage,
    });
    const diluted = isUnfamiliar && this.familiarSpam(variant, learnt);
    if (diluted) return judged("review", [passageReason(diluted)]);
    if (holds(passage)) return judged("review", [passageReason(passage), ...guards]);
    if (verdict !== "allow" || hiddenTargets(this.views[0].view) < MIN_HIDDEN_TARGETS) return judged(verdict, guards);
    // A view of hidden links gives this reason itself.
    return judged("review", scores === this.views[0] ? guards : [{ code: "hidden", what: "links" }, ...guards]);
  }

  private highest(variant: Variant, learnt: Learnt): Highest {
    const signals = weighSignals(readSignals(this.parsed.post), learnt.signals);
    const isSuspect = Boolean(learnt.standing?.labelledSpam);
    return this.views
      .map((scores) => {
        const own = scores.logOdds[variant];
        let live = liveTerm(scores, learnt);
        if (live > 0 && !isSuspect && isCommonplace(scores.view, this.model.evidence))
          live = Math.min(live, Math.max(0, MAX_COMMONPLACE - own));
        const logOdds = own + live + totalOf(signals);
        const writer = writerTerm(learnt.standing, logOdds);
        return { scores, live, signals, writer, logOdds: logOdds + writer };
      })
      .reduce((best, one) => (one.logOdds > best.logOdds ? one : best));
  }

  worstPassage(variant: Variant, learnt: Learnt): JudgedPassage | undefined {
    this.passages ??= passagesOf(this.parsed, this.model, this.workspace);
    return worstPassage(this.passages, this.model, variant, learnt);
  }

  /** In an unfamiliar post, a stretch that the model can read and would block. */
  private familiarSpam(variant: Variant, learnt: Learnt): JudgedPassage | undefined {
    const { model, views, workspace } = this;
    this.familiar ??= familiarPassages(views[views.length - 1].view, model, workspace);
    return this.familiar
      .map(({ place, scores }) => {
        const logOdds = scores.logOdds[variant] + liveTerm(scores, learnt);
        return { place, scores, logOdds: logOdds + writerTerm(learnt.standing, logOdds) };
      })
      .find(({ logOdds }) => logOdds > model.file.variants[variant].thresholds.spamAbove);
  }

  private outcomeOf({ scores, live, signals, writer, logOdds, verdict }: Judgement, variant: Variant): Outcome {
    const { file } = this.model;
    const partitions = scores.contributions(variant);
    if (live !== 0) partitions.live = live;
    if (signals.length > 0) partitions.signals = (partitions.signals ?? 0) + totalOf(signals);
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
