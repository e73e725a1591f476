// What every way of asking for a verdict goes through: arms, rules, the live layer and the log.

import type { Post } from "../../shared/post/post.ts";
import type { Outcome, Result, ServedResult } from "../../shared/scoring/result.ts";
import type { Arm, Experiment } from "../arms/assignment.ts";
import { pickForReview, stanceOf } from "../arms/sampling.ts";
import { newDecisionId } from "../store/decision-id.ts";
import type { Decision } from "../store/records.ts";
import type { ModerationStore } from "../store/store.ts";
import type { Guidance } from "./guidance.ts";
import { guidanceOf, lateGuidance } from "./guidance.ts";
import type { Filter, Moderation } from "./moderation.ts";
import { RuledScores } from "./ruled-scores.ts";
import { storedPost } from "./stored-post.ts";

/** In characters. Posts that wait for another model keep their views, at about 100 bytes a character. */
const MAX_DEFERRED = 100_000;

export interface Decided {
  arm: Arm;
  /** With the real verdict, also in observe-only mode. */
  result: Result;
  /** Its id in the log. */
  decision: string | undefined;
}

export interface DecideOptions {
  /** An arm's name or variant. */
  variant?: string;
  log?: boolean;
}

/** Other models' scores and the log write are deferred, so neither can delay or change the answer. */
export async function decide(
  moderation: Moderation,
  posts: Post[],
  { variant, log = true }: DecideOptions = {},
): Promise<Decided[]> {
  const { experiment, workspaces, store, defer } = moderation;
  const arms = posts.map((post) => experiment.armFor(post, variant));
  const guidance = await guidanceOf(moderation);
  const isLogged = log && store && posts.length > 0;
  if (!isLogged || guidance.missing.length > 0) {
    const answers = posts.map((post, i) => {
      const result = workspaces.lend((workspace) => new RuledScores(post, guidance, workspace).result(arms[i]));
      return { arm: arms[i], result, decision: isLogged ? newDecisionId() : undefined };
    });
    if (isLogged) defer(() => logScoredAgain(moderation, store, posts, answers));
    return answers;
  }

  const workspace = workspaces.take();
  const isLarge = posts.reduce((sum, { title = "", content }) => sum + title.length + content.length, 0) > MAX_DEFERRED;
  const scored = posts.map((post, i) => {
    const scores = new RuledScores(post, guidance, workspace);
    const decided = { arm: arms[i], result: scores.result(arms[i]), decision: newDecisionId() };
    // With one model every outcome is known already, and the next post can have the memory.
    const known = (experiment.models.length === 1 || isLarge) && outcomesOf(experiment, scores);
    if (known) workspace.reset();
    return { post, decided, outcomes: known || scores };
  });
  defer(() => {
    const decisions = scored.map(({ post, decided, outcomes }) =>
      decisionOf(moderation, post, decided, Array.isArray(outcomes) ? outcomes : outcomesOf(experiment, outcomes)),
    );
    workspaces.release(workspace);
    return record(moderation, store, decisions);
  });
  return scored.map(({ decided }) => decided);
}

async function record({ pruner }: Filter, store: ModerationStore, decisions: Decision[]): Promise<void> {
  await pruner.pruneIfFull(store, await store.logDecisions(decisions));
}

/** For posts that were answered without the rules or the labels. The queue gets those whose answers were or may be wrong. */
async function logScoredAgain(
  moderation: Moderation,
  store: ModerationStore,
  posts: Post[],
  answers: Decided[],
): Promise<void> {
  const guidance: Guidance = await lateGuidance(moderation, store);
  const decisions = posts.map((post, i) =>
    moderation.workspaces.lend((workspace): Decision => {
      const scores = new RuledScores(post, guidance, workspace);
      const result = scores.result(answers[i].arm);
      const decision = decisionOf(
        moderation,
        post,
        { ...answers[i], result },
        outcomesOf(moderation.experiment, scores),
      );
      if (result.verdict !== answers[i].result.verdict) return { ...decision, picked: "corrected", weight: 1 };
      return guidance.missing.length > 0 ? { ...decision, picked: "unchecked", weight: 1 } : decision;
    }),
  );
  await record(moderation, store, decisions);
}

function outcomesOf({ arms }: Experiment, scores: RuledScores): Outcome[] {
  return arms.map((arm) => scores.outcome(arm));
}

function decisionOf(
  { experiment, config }: Filter,
  post: Post,
  { arm, result, decision }: Decided,
  outcomes: Outcome[],
): Decision {
  const byArm = <T>(value: (outcome: Outcome) => T): Record<string, T> =>
    Object.fromEntries(experiment.arms.map(({ name }, i) => [name, value(outcomes[i])]));
  const stances = byArm(stanceOf);
  const stored = storedPost(post);
  return {
    ...stored,
    post: config.storeText ? stored.post : undefined,
    id: decision as string,
    experiment: experiment.name,
    arm: arm.name,
    verdict: result.verdict,
    stances,
    scores: byArm(({ model, verdict, probability }) => ({ model, verdict, probability })),
    ...pickForReview(result.verdict, stances, config.auditRate, Math.random()),
  };
}

/** What the caller is told. */
export function served({ config }: Filter, { arm, result, decision }: Decided): ServedResult {
  const answer = { ...result, arm: arm.name, decision };
  return config.observeOnly ? { ...answer, verdict: "allow", observed: result.verdict } : answer;
}
