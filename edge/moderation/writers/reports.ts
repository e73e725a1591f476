// Blogs and accounts, as their host and its moderators are shown them.
import { sigmoid } from "../../../shared/base/logistic.ts";
import { DAY, NEW_FOR } from "../../../shared/base/time.ts";
import type { Post } from "../../../shared/post/post.ts";
import type { WriterKind } from "../../../shared/post/writer.ts";
import { kindOfWriterHash, writerHash } from "../../../shared/post/writer.ts";
import type { WriterVerdict } from "../../../shared/scoring/decision-state.ts";
import type { Result } from "../../../shared/scoring/result.ts";
import { historyOf } from "../../../shared/scoring/standing/record.ts";
import type { StoredRecord } from "../../store/records.ts";
import type { WriterPage } from "../../store/reports.ts";
import { required } from "../../store/store.ts";
import { guidanceOf } from "../guidance.ts";
import { withRecalled } from "../live/recall.ts";
import type { Moderation } from "../moderation.ts";
import type { RuleSet } from "../rule-set.ts";
import { withRules } from "../rule-set.ts";
import { weighRecord } from "./verdict.ts";

type BlogOrAccount = { blog: string } | { authorId: string };

const postBy = (whose: BlogOrAccount): Post => ({
  ...whose,
  type: "blog" in whose ? "blog-post" : "comment",
  content: "",
});
const iso = (time: number | undefined): string | undefined => (time ? new Date(time).toISOString() : undefined);

/** A rule on the writer, or a label on it as a whole, overrules its posts. */
function reportOn({ experiment, now }: Moderation, ruleSet: RuleSet, record: StoredRecord): WriterVerdict {
  const { writer: key, name, hosts = [], posts = 0, recent, judged } = record;
  const arm = experiment.mainArm;
  const kind = kindOfWriterHash(key) as WriterKind;
  const { verdict, logOdds } = recent.length > 0 ? weighRecord(arm, record) : { verdict: "allow" as const, logOdds: 0 };
  const { variant, model } = arm;
  const weighed: Result = {
    verdict,
    logOdds,
    probability: sigmoid(logOdds),
    variant,
    model: model.file.id,
    partitions: {},
    bias: 0,
    reasons: [],
  };
  const ruled = withRules(
    withRecalled(weighed, { whole: judged && { label: judged, kind } }, model.file.variants[variant].thresholds),
    name ? ruleSet.onSender(postBy(kind === "blog" ? { blog: name } : { authorId: name })) : [],
  );
  return {
    writer: { kind, key },
    name,
    verdict: ruled.verdict,
    probability: recent.length > 0 ? ruled.probability : undefined,
    reasons: ruled.reasons,
    since: iso(record.since),
    posts,
    standing: historyOf(record, now()).standing,
    hosts,
    recent: recent.map(({ at, verdict, logOdds }) => ({
      at: iso(at) as string,
      verdict,
      probability: sigmoid(logOdds),
    })),
  };
}

export async function reportOnWriter(moderation: Moderation, whose: BlogOrAccount): Promise<WriterVerdict> {
  const [record] = await required(moderation.store).readRecords([writerHash(postBy(whose))]);
  const name = "blog" in whose ? whose.blog : whose.authorId;
  return reportOn(moderation, (await guidanceOf(moderation)).ruleSet, { ...record, name });
}

export interface WriterQuery {
  /** The list that it is in, a suspicion and a writer. */
  after?: string;
  limit: number;
  suspect?: boolean;
  new?: boolean;
  allowed?: boolean;
}

/** The suspects, and then the others. */
export async function listWriters(moderation: Moderation, query: WriterQuery): Promise<WriterPage> {
  const { ruleSet } = await guidanceOf(moderation);
  const [from = "suspects", suspicion, writer] = query.after?.split(" ") ?? [];
  const now = moderation.now();
  const lists = query.suspect ? ["suspects"] : ["suspects", "others"];
  const writers: WriterVerdict[] = [];
  for (const list of lists.slice(lists.indexOf(from))) {
    const records = await required(moderation.store).findRecords({
      suspects: list === "suspects",
      since: query.new ? now - NEW_FOR : undefined,
      allowedSince: query.allowed ? now - DAY : undefined,
      after: list === from && writer ? [Number(suspicion), writer] : undefined,
      limit: query.limit - writers.length,
    });
    writers.push(...records.map((record) => reportOn(moderation, ruleSet, record)));
    const last = records.at(-1);
    if (last && writers.length === query.limit) return { writers, next: `${list} ${last.suspicion} ${last.writer}` };
  }
  return { writers };
}
