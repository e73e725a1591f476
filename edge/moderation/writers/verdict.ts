// The verdict on a blog or an account, from its record.
import type { WeighedBlog } from "../../../shared/scoring/blog.ts";
import { weighBlog } from "../../../shared/scoring/blog.ts";
import type { RecentPost, WriterRecord } from "../../../shared/scoring/standing/record.ts";
import type { Arm } from "../../arms/assignment.ts";
import type { StoredRecord, Suspicion } from "../../store/records.ts";
import type { Store } from "../../store/store.ts";
import type { Filter } from "../moderation.ts";

/** About what a labelled post would score if it were sent again. */
const LABELLED = {
  spam: { verdict: "spam", logOdds: 10, findings: [] },
  ham: { verdict: "allow", logOdds: -10, findings: [] },
} satisfies Record<string, Partial<RecentPost>>;

/** The record has at least one post. */
export function weighRecord({ model, variant }: Arm, { recent, labels }: WriterRecord): WeighedBlog<RecentPost> {
  const posts = recent.map((post) => {
    const label = labels.find(({ key }) => key === post.key)?.label;
    return label ? { ...post, ...LABELLED[label] } : post;
  });
  return weighBlog(model, variant, posts);
}

/** A suspect is more likely spam than not, and no moderator has judged it as a whole. */
export function suspicionOf(arm: Arm, record: StoredRecord): Suspicion {
  const { verdict, logOdds, findings } = weighRecord(arm, record);
  const isSuspect = !record.judged && verdict !== "allow" && (logOdds > 0 || findings.some((one) => one !== "spared"));
  return { suspicion: Math.round(100 * logOdds) / 100, isSuspect };
}

/** For after an action was done or undone. Its labels are stored by then, so a failure only leaves the list out of order. */
export async function reweighWriters({ experiment }: Filter, store: Store, action: string): Promise<void> {
  try {
    const records = await store.recordsLabelledBy(action);
    if (records.length === 0) return;
    await store.setSuspicions(
      records.map((record) => ({ writer: record.writer, ...suspicionOf(experiment.mainArm, record) })),
    );
  } catch (error) {
    console.error("could not weigh the writers again", error);
  }
}
