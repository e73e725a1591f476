// What every way of asking for a verdict goes through: arms, rules, the live layer and the log.

import type { Post } from "../../shared/post/post.ts";
import type { Result, ServedResult } from "../../shared/scoring/result.ts";
import type { Arm } from "../arms/assignment.ts";
import { newDecisionId } from "../store/decision-id.ts";
import type { Decision } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { guidanceOf, lateGuidance } from "./guidance.ts";
import { decisionOf } from "./logged-decision.ts";
import type { Filter, Moderation } from "./moderation.ts";
import { RuledScores } from "./ruled-scores.ts";
import { withinCap } from "./sample.ts";
import { remember } from "./writers/remember.ts";

/** In characters. Posts that wait to be logged keep their views, at about 100 bytes a character. */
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

/** The log write is deferred, and so are other arms' scores unless the posts are too large to keep. Neither changes the answer. */
export async function decide(
  moderation: Moderation,
  posts: Post[],
  { variant, log = true }: DecideOptions = {},
): Promise<Decided[]> {
  const { experiment, workspaces, store, defer } = moderation;
  const arms = posts.map((post) => experiment.armFor(post, variant));
  const guidance = await guidanceOf(moderation, posts);
  const isLogged = log && store && posts.length > 0;
  if (!isLogged || guidance.missing.length > 0) {
    const answers = posts.map((post, i) => {
      const result = workspaces.lend((workspace) => new RuledScores(post, guidance, workspace).result(arms[i]));
      return { arm: arms[i], result, decision: isLogged ? newDecisionId(moderation.now()) : undefined };
    });
    if (isLogged) defer(() => logScoredAgain(moderation, store, posts, answers));
    return answers;
  }

  const workspace = workspaces.take();
  const isLarge = posts.reduce((sum, { title = "", content }) => sum + title.length + content.length, 0) > MAX_DEFERRED;
  const scored = posts.map((post, i) => {
    const scores = new RuledScores(post, guidance, workspace);
    const decided = { arm: arms[i], result: scores.result(arms[i]), decision: newDecisionId(moderation.now()) };
    const remembered = remember(guidance, scores, decided.arm, decided.result);
    const toLog = (): Decision => decisionOf(moderation, scores, decided, remembered);
    if (!isLarge) return { decided, toLog };
    // Done at once, so that the next post can have the memory.
    const known = toLog();
    workspace.reset();
    return { decided, toLog: () => known };
  });
  defer(() => {
    const decisions = scored.map(({ toLog }) => toLog());
    workspaces.release(workspace);
    return record(moderation, store, decisions);
  });
  return scored.map(({ decided }) => decided);
}

async function record({ config, logWriter, pruner, now }: Filter, store: Store, own: Decision[]): Promise<void> {
  let storeBytes = 0;
  await logWriter.add(own, async (decisions) => {
    storeBytes = await store.logDecisions(await withinCap(store, decisions, config.maxSamplePerDay));
  });
  if (storeBytes > 0) await pruner.pruneIfFull(store, storeBytes, now());
}

/** For posts that were answered without the rules or the labels. The queue gets those whose answers were or may be wrong. */
async function logScoredAgain(moderation: Moderation, store: Store, posts: Post[], answers: Decided[]): Promise<void> {
  const guidance = await lateGuidance(moderation, store, posts);
  const decisions = answers.map(({ arm, result: answered, decision: id }, i) =>
    moderation.workspaces.lend((workspace): Decision => {
      const scores = new RuledScores(posts[i], guidance, workspace);
      const decided = { arm, result: scores.result(arm), decision: id as string };
      const decision = decisionOf(moderation, scores, decided, remember(guidance, scores, arm, decided.result));
      if (decision.verdict !== answered.verdict) return { ...decision, picked: "corrected", weight: 1 };
      return guidance.missing.length > 0 ? { ...decision, picked: "unchecked", weight: 1 } : decision;
    }),
  );
  await record(moderation, store, decisions);
}

/** What the caller is told. */
export function served({ config }: Filter, { arm, result, decision }: Decided): ServedResult {
  const answer = { ...result, arm: arm.name, decision };
  return config.observeOnly ? { ...answer, verdict: "allow", observed: result.verdict } : answer;
}
