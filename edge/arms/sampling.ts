import type { Verdict } from "../../shared/scoring/verdict.ts";
import type { ReviewPick, SampleDay, Stance, Stances } from "../store/records.ts";

export function stanceOf({ verdict, logOdds }: { verdict: Verdict; logOdds: number }): Stance {
  return verdict === "review" ? (logOdds > 0 ? "lean-spam" : "lean-ham") : verdict;
}

export function leansToSpam(stance: Stance): boolean {
  return stance === "spam" || stance === "lean-spam";
}

export const armsDisagree = (stances: Stances): boolean => new Set(Object.values(stances)).size > 1;

/** Whether a post would go to a moderator, were the sample not capped. `draw` is uniform on [0, 1). */
export function pickForReview(
  served: Verdict,
  stances: Stances,
  auditRate: number,
  draw: number,
): ReviewPick | undefined {
  if (served === "review") return { picked: "held", weight: 1 };
  if (armsDisagree(stances)) return { picked: "disagreement", weight: 1 };
  return draw < auditRate ? { picked: "audit", weight: 1 / auditRate } : undefined;
}

/**
 * The chance that the next such post does join the sample: the room that is left, over how many more are expected today.
 * That is the rest of yesterday's number, but never fewer than have come, so that a busier day does not use the room up early.
 */
export function chanceWithinCap({ taken, offered }: SampleDay, yesterday: SampleDay, cap: number): number {
  return Math.max(0, Math.min(1, (cap - taken) / Math.max(1, yesterday.offered - offered, offered)));
}
