import type { Verdict } from "../shared/result.ts";

/** An arm's verdict, with `review` divided at probability 0.5. */
export type Stance = "allow" | "lean-ham" | "lean-spam" | "spam";
export type Stances = Record<string, Stance>;

export interface Pick {
  picked: "held" | "disagreement" | "audit";
  /** One over the chance of being picked. */
  weight: number;
}

export function stanceOf({ verdict, logOdds }: { verdict: Verdict; logOdds: number }): Stance {
  return verdict === "review" ? (logOdds > 0 ? "lean-spam" : "lean-ham") : verdict;
}

export function leansToSpam(stance: Stance): boolean {
  return stance === "spam" || stance === "lean-spam";
}

/** Whether a post goes to the review queue. `draw` is uniform on [0, 1). */
export function pickForReview(served: Verdict, stances: Stances, auditRate: number, draw: number): Pick | undefined {
  if (served === "review") return { picked: "held", weight: 1 };
  if (new Set(Object.values(stances)).size > 1) return { picked: "disagreement", weight: 1 };
  return draw < auditRate ? { picked: "audit", weight: 1 / auditRate } : undefined;
}
