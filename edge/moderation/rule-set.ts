import { destinationsOf } from "../../shared/markup/destinations.ts";
import type { Address } from "../../shared/markup/url.ts";
import type { Post } from "../../shared/post/post.ts";
import { isComment } from "../../shared/post/post.ts";
import { blogKey, normalise, SUBJECTS, withoutWww } from "../../shared/post/subjects.ts";
import type { Result } from "../../shared/scoring/result.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";
import type { Contacts } from "../../shared/text/contacts.ts";
import { contactsOf } from "../../shared/text/contacts.ts";
import type { ParsedPost } from "../../shared/text/parsed-post.ts";
import { isSamePhone, phoneEnding } from "../../shared/text/phone-numbers.ts";
import { PhraseFinder, withoutGaps } from "../../shared/text/phrases.ts";
import type { PostView } from "../../shared/text/post-view.ts";
import type { Rule } from "../store/records.ts";
import { RULE_ACTIONS } from "../store/records.ts";
import { hostAndPlace, isAt } from "./rule-addresses.ts";

/** A value as it is looked up. Stored rules may have `www.`, accents apart, or marks inside a Japanese phrase. */
function lookedUp(kind: Rule["kind"], value: string): string {
  if (kind === "phone") return `phone ${phoneEnding(value)}`;
  if (kind === "phrase") return `phrase ${withoutGaps(value).normalize()}`;
  if (kind === "host") return `host ${withoutWww(hostAndPlace(value)[0])}`;
  return `${kind} ${(kind === "blog" ? withoutWww(value) : value).normalize()}`;
}

function holdsFor({ blog }: Post, rule: Rule): boolean {
  if (rule.expires && Date.parse(rule.expires) <= Date.now()) return false;
  return !rule.blog || rule.blog === withoutWww(blogKey(blog ?? ""));
}

const strictestFirst = (rules: Rule[]): Rule[] =>
  rules.sort((a, b) => RULE_ACTIONS.indexOf(b.action) - RULE_ACTIONS.indexOf(a.action));

export class RuleSet {
  private readonly rules = new Map<string, Rule[]>();
  private readonly phrases = new PhraseFinder();

  constructor(rules: Rule[]) {
    for (const rule of rules) {
      const key = lookedUp(rule.kind, rule.value);
      if (rule.kind === "phrase" && !this.rules.has(key)) this.phrases.add(withoutGaps(rule.value));
      this.rules.get(key)?.push(rule) ?? this.rules.set(key, [rule]);
    }
  }

  /** The rules that bear on a post, the strictest first. And its contacts, if they had to be found for that. */
  on(parsed: ParsedPost): { rules: Rule[]; contacts?: Contacts } {
    if (this.rules.size === 0) return { rules: [] };
    const { post, workspace } = parsed;
    const rules = new Set<Rule>();
    const add = (found: Rule[]): void => {
      for (const rule of found) rules.add(rule);
    };
    const addPhrases = (views: PostView[]): void => {
      for (const view of this.phrases.isEmpty ? [] : views)
        for (const phrase of this.phrases.in(view, workspace.kernel)) add(this.named("phrase", phrase, post));
    };
    add(this.onSender(post));
    const contacts = contactsOf(parsed, (part) => addPhrases(part.views()));
    if (parsed.signature) addPhrases([parsed.signature]);
    for (const address of contacts.addresses) add(this.forAddress(address, post));
    for (const phone of contacts.phones)
      add(this.named("phone", phone, post).filter(({ value }) => isSamePhone(value, phone)));
    return { rules: strictestFirst([...rules]), contacts };
  }

  /** Those on its blog, account and name. A comment is not the doing of the blog that it was left on. */
  onSender(post: Post): Rule[] {
    const named = SUBJECTS.flatMap((kind) =>
      post[kind] && !(kind === "blog" && isComment(post)) ? this.named(kind, normalise(kind, post[kind]), post) : [],
    );
    return strictestFirst(named);
  }

  /** An allowed host's redirect to elsewhere is not excused. */
  excuses(address: Address, post: Post): boolean {
    return destinationsOf(address).every((one) => this.forAddress(one, post).some(({ action }) => action === "allow"));
  }

  /** Those on its host, or on any domain above it. */
  private forAddress({ host, url }: Address, post: Post): Rule[] {
    const rules: Rule[] = [];
    for (let start = 0; ; start = host.indexOf(".", start) + 1) {
      rules.push(...this.named("host", host.slice(start), post));
      if (!host.includes(".", start)) break;
    }
    return rules.filter(({ value }) => !value.includes("/") || isAt(url, hostAndPlace(value)[1]));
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
