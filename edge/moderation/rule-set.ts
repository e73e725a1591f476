import type { Post } from "../../shared/post/post.ts";
import { isComment } from "../../shared/post/post.ts";
import { blogKey, normalise, SUBJECTS, withoutWww } from "../../shared/post/subjects.ts";
import type { Result } from "../../shared/scoring/result.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";
import type { Contacts } from "../../shared/text/contacts.ts";
import type { ParsedPost } from "../../shared/text/parsed-post.ts";
import { isSamePhone, phoneEnding } from "../../shared/text/phone-numbers.ts";
import { PhraseFinder } from "../../shared/text/phrases.ts";
import type { Rule } from "../store/records.ts";
import { RULE_ACTIONS } from "../store/records.ts";

/** A value as it is looked up. Rules of release 0.1.0 may have `www.`, or accents apart. */
function lookedUp(kind: Rule["kind"], value: string): string {
  if (kind === "phone") return `phone ${phoneEnding(value)}`;
  return `${kind} ${(kind === "host" || kind === "blog" ? withoutWww(value) : value).normalize()}`;
}

function holdsFor({ blog }: Post, rule: Rule): boolean {
  if (rule.expires && Date.parse(rule.expires) <= Date.now()) return false;
  return !rule.blog || rule.blog === withoutWww(blogKey(blog ?? ""));
}

export class RuleSet {
  private readonly rules = new Map<string, Rule[]>();
  private readonly phrases = new PhraseFinder();

  constructor(rules: Rule[]) {
    for (const rule of rules) {
      const key = lookedUp(rule.kind, rule.value);
      if (rule.kind === "phrase" && !this.rules.has(key)) this.phrases.add(rule.value);
      this.rules.get(key)?.push(rule) ?? this.rules.set(key, [rule]);
    }
  }

  get isEmpty(): boolean {
    return this.rules.size === 0;
  }

  /** The phrases of rules that are in one part of a post. */
  phrasesIn(part: ParsedPost): string[] {
    return this.phrases.isEmpty ? [] : part.views().flatMap((view) => this.phrases.in(view, part.workspace.kernel));
  }

  /** The rules that bear on a post, and on what was found in its text. The strictest come first. */
  matching(post: Post, found?: Contacts & { phrases: Iterable<string> }): Rule[] {
    if (this.isEmpty) return [];
    const rules: Rule[] = [];
    for (const kind of SUBJECTS) {
      // A comment is not the doing of the blog that it was left on.
      if (post[kind] && !(kind === "blog" && isComment(post)))
        rules.push(...this.named(kind, normalise(kind, post[kind]), post));
    }
    for (const host of found?.hosts ?? []) rules.push(...this.forHost(host, post));
    for (const phrase of found?.phrases ?? []) rules.push(...this.named("phrase", phrase, post));
    for (const phone of found?.phones ?? [])
      rules.push(...this.named("phone", phone, post).filter(({ value }) => isSamePhone(value, phone)));
    return [...new Set(rules)].sort((a, b) => RULE_ACTIONS.indexOf(b.action) - RULE_ACTIONS.indexOf(a.action));
  }

  /** Those on the host, or on any domain above it. */
  forHost(host: string, post: Post): Rule[] {
    const rules: Rule[] = [];
    for (let start = 0; ; start = host.indexOf(".", start) + 1) {
      rules.push(...this.named("host", host.slice(start), post));
      if (!host.includes(".", start)) return rules;
    }
  }

  private named(kind: Rule["kind"], value: string, post: Post): Rule[] {
    return this.rules.get(lookedUp(kind, value))?.filter((rule) => holdsFor(post, rule)) ?? [];
  }
}

/** Deny wins, and then hold. An allowed host decides nothing: it only takes its own links out of the score. */
function ruledVerdict(rules: Rule[], byModel: Verdict): Verdict {
  if (rules.some(({ action }) => action === "deny")) return "spam";
  const verdict = rules.some(({ action, kind }) => action === "allow" && kind !== "host") ? "allow" : byModel;
  return verdict === "allow" && rules.some(({ action }) => action === "hold") ? "review" : verdict;
}

export function withRules(result: Result, rules: Rule[]): Result {
  if (rules.length === 0) return result;
  // One rule may be for every blog, and another like it for this one.
  const distinct = new Map(rules.map((rule) => [`${rule.action} ${rule.kind} ${rule.value}`, rule]));
  const reasons = [...distinct.values()].map(({ action, kind, value }) => ({
    code: "rule" as const,
    action,
    kind,
    value,
  }));
  return { ...result, verdict: ruledVerdict(rules, result.verdict), reasons: [...reasons, ...result.reasons] };
}
