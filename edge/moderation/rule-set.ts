import type { Post } from "../../shared/post/post.ts";
import { isComment } from "../../shared/post/post.ts";
import { normalise, SUBJECTS } from "../../shared/post/subjects.ts";
import type { Result } from "../../shared/scoring/result.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";
import type { ParsedPost } from "../../shared/text/parsed-post.ts";
import type { Rule } from "../store/records.ts";

export class RuleSet {
  private readonly rules: Map<string, Rule>;

  constructor(rules: Rule[]) {
    this.rules = new Map(rules.map((rule) => [`${rule.action} ${rule.kind} ${rule.value.normalize()}`, rule]));
  }

  /** The rules that bear on a post, and on its links if it is `parsed`. */
  matching(post: Post, parsed?: ParsedPost): Rule[] {
    if (this.rules.size === 0) return [];
    const found = new Set<Rule | undefined>();
    for (const action of ["deny", "allow"] as const) {
      for (const kind of SUBJECTS) {
        // A comment is not the doing of the blog that it was left on.
        if (post[kind] && !(kind === "blog" && isComment(post)))
          found.add(this.rules.get(`${action} ${kind} ${normalise(kind, post[kind])}`));
      }
    }
    parsed?.forEachHost((host) => found.add(this.forHost("deny", host)).add(this.forHost("allow", host)));
    return [...found].filter((rule) => rule !== undefined);
  }

  forHost(action: Rule["action"], host: string): Rule | undefined {
    for (let start = 0; ; start = host.indexOf(".", start) + 1) {
      const rule = this.rules.get(`${action} host ${host.slice(start)}`);
      if (rule || !host.includes(".", start)) return rule;
    }
  }
}

/** Deny wins. An allowed host decides nothing: it only takes its own links out of the score. */
function ruledVerdict(rules: Rule[], byModel: Verdict): Verdict {
  if (rules.some(({ action }) => action === "deny")) return "spam";
  return rules.some(({ kind }) => kind !== "host") ? "allow" : byModel;
}

export function withRules(result: Result, rules: Rule[]): Result {
  if (rules.length === 0) return result;
  const reasons = rules.map(({ action, kind, value }) => ({ code: "rule" as const, action, kind, value }));
  return { ...result, verdict: ruledVerdict(rules, result.verdict), reasons: [...reasons, ...result.reasons] };
}
