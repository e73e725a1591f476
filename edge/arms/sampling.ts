import type { Verdict } from "../../shared/scoring/verdict.ts";
import type { ReviewPick, Stance, Stances } from "../store/records.ts";

export function stanceOf({ verdict, logOdds }: { verdict: Verdict; logOdds: number }): Stance {
  return verdict === "review" ? (logOdds > 0 ? "lean-spam" : "lean-ham") : verdict;
}

export function leansToSpam(stance: Stance): boolean {
  return stance === "spam" || stance === "lean-spam";
}

/** Whether a post goes to the review queue. `draw` is uniform on [0, 1). */
export function pickForReview(
  served: Verdict,
  stances: Stances,
  auditRate: number,
  draw: number,
): ReviewPick | undefined {
  if (served === "review") return { picked: "held", weight: 1 };
  if (new Set(Object.values(stances)).size > 1) return { picked: "disagreement", weight: 1 };
  return draw < auditRate ? { picked: "audit", weight: 1 / auditRate } : undefined;
}
