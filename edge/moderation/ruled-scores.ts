import type { Model } from "../../shared/model/load.ts";
import type { Post } from "../../shared/post/post.ts";
import { postKey } from "../../shared/post/same-post.ts";
import { recordKey } from "../../shared/post/writer.ts";
import type { Tie } from "../../shared/promotion/tie.ts";
import { tiesOf } from "../../shared/promotion/ties.ts";
import type { Learnt } from "../../shared/scoring/learnt.ts";
import { passageReason } from "../../shared/scoring/passages/passages.ts";
import { PostScores } from "../../shared/scoring/post-scores.ts";
import type { Missing, Outcome, Reason, Result } from "../../shared/scoring/result.ts";
import type { History } from "../../shared/scoring/standing/record.ts";
import { historyOf, NO_RECORD, standingFor } from "../../shared/scoring/standing/record.ts";
import type { Standing } from "../../shared/scoring/standing/term.ts";
import { VERDICTS } from "../../shared/scoring/verdict.ts";
import type { Contacts } from "../../shared/text/contacts.ts";
import { contactsOf } from "../../shared/text/contacts.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import type { Workspace } from "../../shared/wasm/workspace.ts";
import type { Arm } from "../arms/assignment.ts";
import type { Rule, StoredRecord } from "../store/records.ts";
import type { Guidance } from "./guidance.ts";
import type { Recalled } from "./live/recall.ts";
import { recall, withBrake, withRecalled } from "./live/recall.ts";
import type { LessonSums } from "./live/sums.ts";
import { withRules } from "./rule-set.ts";
import { holdsOn, withHolds } from "./writers/holds.ts";

export function withMissing(result: Result, missing: Missing[]): Result {
  return missing.length > 0 ? { ...result, reasons: [{ code: "incomplete", missing }, ...result.reasons] } : result;
}

/** One post under the host's rules and labels, for any number of arms. It is parsed once, and scored once by each model. */
export class RuledScores {
  readonly parsed: ParsedPost;
  /** But for those to hosts that a rule allows. */
  readonly ties: Tie[];
  /** If its writer is a blog or an account. */
  readonly record: StoredRecord | undefined;
  readonly history: History | undefined;
  private knownKey: string | undefined;
  private found: Contacts | undefined;
  private readonly rules: Rule[];
  private readonly live: LessonSums | undefined;
  private readonly recalled: Recalled;
  private readonly missing: Missing[];
  private readonly standing: Standing | undefined;
  private readonly holds: Reason[];
  /** The post, and if a rule excuses some of its links, the post without them. */
  private readonly versions: ParsedPost[];
  private readonly workspace: Workspace;
  private readonly byModel = new Map<Model, PostScores[]>();
  private readonly byArm = new Map<Arm, Learnt>();

  /** A `standing` that is given takes the place of the record's. */
  constructor(post: Post, guidance: Guidance, workspace: Workspace, standing?: Standing) {
    const { ruleSet, live, records, now, missing } = guidance;
    const parsed = new ParsedPost(post, workspace);
    this.workspace = workspace;
    this.live = live;
    this.parsed = parsed;
    this.recalled = live && !live.marks.isEmpty ? recall(live, post, this.key) : {};
    ({ rules: this.rules, contacts: this.found } = ruleSet.on(parsed));
    this.versions = this.rules.some(({ action, kind }) => action === "allow" && kind === "host")
      ? [parsed, parsed.without((address) => ruleSet.excuses(address, post))]
      : [parsed];
    this.ties = tiesOf(this.versions[this.versions.length - 1].views()[0], workspace.kernel);
    this.holds = holdsOn(post, this.ties, guidance);
    const writer = now === undefined ? undefined : recordKey(post);
    this.record = writer ? (records?.get(writer) ?? { ...NO_RECORD, writer }) : undefined;
    this.history = this.record && historyOf(this.record, now as number, this.key);
    this.standing = live && (standing ?? (this.history && standingFor(this.history, this.ties, parsed.isWhole)));
    this.missing = live && writer && !records ? [...missing, "standing"] : missing;
  }

  get key(): string {
    this.knownKey ??= postKey(this.parsed.post);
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
    return withMissing(
      withRules(withRecalled(withHolds(result, this.holds), this.recalled, thresholds), this.rules),
      this.missing,
    );
  }

  private learnt(arm: Arm): Learnt {
    const learnt = this.byArm.get(arm) ?? withBrake(arm, { ...this.live?.of(arm), standing: this.standing });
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
