import type { Model } from "../../shared/model/load.ts";
import type { Post } from "../../shared/post/post.ts";
import { PostScores } from "../../shared/scoring/post-scores.ts";
import type { Outcome, Result } from "../../shared/scoring/result.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import type { Workspace } from "../../shared/wasm/workspace.ts";
import type { Arm } from "../arms/assignment.ts";
import type { Rule } from "../store/records.ts";
import type { RuleSet } from "./rule-set.ts";
import { withRules } from "./rule-set.ts";

/** One post under the host's rules, for any number of arms. It is parsed once, and scored once by each model. */
export class RuledScores {
  private readonly rules: Rule[];
  /** The post, and if a rule excuses some of its links, the post without them. */
  private readonly versions: ParsedPost[];
  private readonly workspace: Workspace;
  private readonly byModel = new Map<Model, PostScores[]>();

  constructor(post: Post, ruleSet: RuleSet, workspace: Workspace) {
    const parsed = new ParsedPost(post, workspace);
    this.workspace = workspace;
    this.rules = ruleSet.matching(post, () => parsed.hosts());
    this.versions = this.rules.some(({ action, kind }) => action === "allow" && kind === "host")
      ? [parsed, parsed.without((host) => ruleSet.forHost("allow", host) !== undefined)]
      : [parsed];
  }

  /** The model's own opinion, before rules overrule it. */
  outcome(arm: Arm): Outcome {
    return this.scoresFor(arm).outcome(arm.variant);
  }

  result(arm: Arm): Result {
    return withRules(this.scoresFor(arm).result(arm.variant), this.rules);
  }

  /** Excusing a link must not count against a writer, so the lower score stands. */
  private scoresFor({ model, variant }: Arm): PostScores {
    const scores =
      this.byModel.get(model) ?? this.versions.map((parsed) => new PostScores(model, parsed, this.workspace));
    this.byModel.set(model, scores);
    return scores.reduce((a, b) => (b.logOdds(variant) < a.logOdds(variant) ? b : a));
  }
}
