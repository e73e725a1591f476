// What every way of asking for a verdict goes through: arms, rules and the log.
import type { Context } from "hono";
import type { Config } from "../shared/config.ts";
import type { Post } from "../shared/post.ts";
import type { Result, ServedResult } from "../shared/result.ts";
import type { RuleSet } from "../shared/rules.ts";
import type { AppEnv } from "./env.ts";
import type { Arm, Experiment } from "./experiment.ts";
import { Hearing } from "./hearing.ts";
import { RuleCache } from "./rule-cache.ts";
import { pickForReview, stanceOf } from "./sampling.ts";
import { type Decision, logDecisions, newDecisionId } from "./store/decisions.ts";

export interface Judged {
  arm: Arm;
  /** With the real verdict, also in observe-only mode. */
  result: Result;
  decision: string | undefined;
}

export class Service {
  readonly config: Config;
  readonly experiment: Experiment;
  readonly ruleCache: RuleCache = new RuleCache();

  constructor(config: Config, experiment: Experiment) {
    this.config = config;
    this.experiment = experiment;
  }

  rules(c: Context<AppEnv>): Promise<RuleSet> {
    return this.ruleCache.get(c.env.DB, (work) => c.executionCtx.waitUntil(work));
  }

  /** Shadow arms and the log write come after the response, so neither can delay or change it. */
  async judge(
    c: Context<AppEnv>,
    posts: Post[],
    { variant, log = true }: { variant?: string; log?: boolean } = {},
  ): Promise<Judged[]> {
    const db = log ? c.env.DB : undefined;
    const rules = await this.rules(c);
    const hearings = posts.map((post) => new Hearing(post, rules));
    const judged = hearings.map((hearing) => {
      const arm = this.experiment.armFor(hearing.post, variant);
      return { arm, result: hearing.result(arm), decision: db && newDecisionId() };
    });
    if (db && posts.length > 0) {
      c.executionCtx.waitUntil(
        new Promise((resolve) => setTimeout(resolve))
          .then(() =>
            logDecisions(
              db,
              judged.map((one, i) => this.decisionOf(one, hearings[i])),
              this.config.storeText,
            ),
          )
          .catch((error) => console.error("could not log decisions", error)),
      );
    }
    return judged;
  }

  /** What the caller is told. */
  answer({ arm, result, decision }: Judged): ServedResult {
    const served = { ...result, arm: arm.name, decision };
    return this.config.observeOnly ? { ...served, verdict: "allow", observed: result.verdict } : served;
  }

  private decisionOf({ arm, result, decision }: Judged, hearing: Hearing): Decision {
    const outcomes = this.experiment.arms.map((each) => [each.name, hearing.outcome(each)] as const);
    const stances = Object.fromEntries(outcomes.map(([name, outcome]) => [name, stanceOf(outcome)]));
    return {
      id: decision as string,
      post: hearing.post,
      experiment: this.experiment.name,
      arm: arm.name,
      verdict: result.verdict,
      stances,
      scores: Object.fromEntries(
        outcomes.map(([name, { model, verdict, probability }]) => [name, { model, verdict, probability }]),
      ),
      ...pickForReview(result.verdict, stances, this.config.auditRate, Math.random()),
    };
  }
}
