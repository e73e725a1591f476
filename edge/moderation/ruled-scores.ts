import type { Model } from "../../shared/model/load.ts";
import type { Post } from "../../shared/post/post.ts";
import { postKey } from "../../shared/post/same-post.ts";
import type { Learnt } from "../../shared/scoring/learnt.ts";
import { passageReason } from "../../shared/scoring/passages/passages.ts";
import { PostScores } from "../../shared/scoring/post-scores.ts";
import type { Outcome, Reason, Result } from "../../shared/scoring/result.ts";
import { VERDICTS } from "../../shared/scoring/verdict.ts";
import type { Contacts } from "../../shared/text/contacts.ts";
import { contactsOf } from "../../shared/text/contacts.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { fingerprintIn } from "../../shared/wasm/fingerprint.ts";
import type { Workspace } from "../../shared/wasm/workspace.ts";
import type { Arm } from "../arms/assignment.ts";
import type { Rule } from "../store/records.ts";
import type { Guidance } from "./guidance.ts";
import type { Recalled } from "./live/recall.ts";
import { learntBy, NOTHING_RECALLED, recall, withBrake, withRecalled } from "./live/recall.ts";
import type { LessonSums } from "./live/sums.ts";
import { withRules } from "./rule-set.ts";

export function withMissing(result: Result, missing: Guidance["missing"]): Result {
  return missing.length > 0 ? { ...result, reasons: [{ code: "incomplete", missing }, ...result.reasons] } : result;
}

/** One post under the host's rules and labels, for any number of arms. It is parsed once, and scored once by each model. */
export class RuledScores {
  readonly parsed: ParsedPost;
  private knownKey: string | undefined;
  private found: Contacts | undefined;
  private readonly rules: Rule[];
  private readonly live: LessonSums | undefined;
  private readonly recalled: Recalled;
  private readonly missing: Guidance["missing"];
  /** The post, and if a rule excuses some of its links, the post without them. */
  private readonly versions: ParsedPost[];
  private readonly workspace: Workspace;
  private readonly byModel = new Map<Model, PostScores[]>();
  private readonly byArm = new Map<Arm, Learnt>();

  constructor(post: Post, { ruleSet, live, missing }: Guidance, workspace: Workspace) {
    const parsed = new ParsedPost(post, workspace);
    this.workspace = workspace;
    this.live = live;
    this.missing = missing;
    this.parsed = parsed;
    this.recalled = live && !live.marks.isEmpty ? recall(live, post, this.key) : NOTHING_RECALLED;
    const phrases = new Set<string>();
    if (!ruleSet.isEmpty)
      this.found = contactsOf(parsed, (part) => {
        for (const phrase of ruleSet.phrasesIn(part)) phrases.add(phrase);
      });
    this.rules = ruleSet.matching(post, this.found && { hosts: this.found.hosts, phones: this.found.phones, phrases });
    this.versions = this.rules.some(({ action, kind }) => action === "allow" && kind === "host")
      ? [parsed, parsed.without((host) => ruleSet.forHost(host, post).some(({ action }) => action === "allow"))]
      : [parsed];
  }

  get key(): string {
    this.knownKey ??= postKey(this.parsed.post, (text) => fingerprintIn(this.workspace.kernel, text));
    return this.knownKey;
  }

  get contacts(): Contacts {
    this.found ??= contactsOf(this.parsed);
    return this.found;
  }

  /** Whether or not it holds the post. */
  worstPassage(arm: Arm): Reason | undefined {
    const learnt = this.learnt(arm);
    const passage = this.scoresFor(arm, learnt).worstPassage(arm.variant, learnt);
    return passage && passageReason(passage);
  }

  /** The arm's own opinion, before a remembered label or a rule overrules it. */
  outcome(arm: Arm): Outcome {
    const learnt = this.learnt(arm);
    return this.scoresFor(arm, learnt).outcome(arm.variant, learnt);
  }

  result(arm: Arm): Result {
    const learnt = this.learnt(arm);
    const result = this.scoresFor(arm, learnt).result(arm.variant, learnt);
    const { thresholds } = arm.model.file.variants[arm.variant];
    return withMissing(withRules(withRecalled(result, this.recalled, thresholds), this.rules), this.missing);
  }

  private learnt(arm: Arm): Learnt {
    const learnt = this.byArm.get(arm) ?? withBrake(arm, learntBy(arm, this.live, this.recalled.writer));
    this.byArm.set(arm, learnt);
    return learnt;
  }

  /** Excusing a link must not count against a writer, so the milder verdict stands, and then the lower score. */
  private scoresFor({ model, variant }: Arm, learnt: Learnt): PostScores {
    const scores =
      this.byModel.get(model) ?? this.versions.map((parsed) => new PostScores(model, parsed, this.workspace));
    this.byModel.set(model, scores);
    return scores.reduce((whole, excused) => {
      const [a, b] = [whole, excused].map((one) => one.outcome(variant, learnt));
      return (VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) || a.logOdds - b.logOdds) > 0 ? excused : whole;
    });
  }
}
