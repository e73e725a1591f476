import type { Model } from "../shared/model/load.ts";
import type { Post } from "../shared/post.ts";
import type { Result } from "../shared/result.ts";
import { type Rule, type RuleSet, ruledVerdict } from "../shared/rules.ts";
import { Assessment } from "../shared/scorer.ts";
import type { Arm } from "./experiment.ts";

export function withRules(result: Result, rules: Rule[]): Result {
  if (rules.length === 0) return result;
  const reasons = rules.map(({ action, kind, value }) => ({ code: "rule" as const, action, kind, value }));
  return { ...result, verdict: ruledVerdict(rules, result.verdict), reasons: [...reasons, ...result.reasons] };
}

/** One post before any number of arms. Arms that share a model share the work. */
export class Hearing {
  readonly post: Post;
  private readonly ruleSet: RuleSet;
  private readonly byModel = new Map<Model, { assessments: Assessment[]; rules: Rule[] }>();

  constructor(post: Post, ruleSet: RuleSet) {
    this.post = post;
    this.ruleSet = ruleSet;
  }

  /** The model's own view, with no reasons and before rules overrule it. */
  outcome(arm: Arm): Omit<Result, "reasons"> {
    return this.assess(arm).assessment.outcome(arm.variant);
  }

  result(arm: Arm): Result {
    const { assessment, rules } = this.assess(arm);
    return withRules(assessment.result(arm.variant), rules);
  }

  /** Excusing a link must not count against a writer, so the lower score stands. */
  private assess({ model, variant }: Arm): { assessment: Assessment; rules: Rule[] } {
    let heard = this.byModel.get(model);
    if (!heard) {
      const plain = new Assessment(model, this.post);
      heard = { assessments: [plain], rules: this.ruleSet.matching(this.post, () => plain.hosts()) };
      if (heard.rules.some(({ action, kind }) => action === "allow" && kind === "host")) {
        heard.assessments.push(
          new Assessment(model, this.post, (host) => this.ruleSet.forHost("allow", host) !== undefined),
        );
      }
      this.byModel.set(model, heard);
    }
    const assessment = heard.assessments.reduce((a, b) =>
      b.outcome(variant).logOdds < a.outcome(variant).logOdds ? b : a,
    );
    return { assessment, rules: heard.rules };
  }
}
