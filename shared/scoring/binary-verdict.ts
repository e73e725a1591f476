import type { Result } from "./result.ts";
import type { Verdict } from "./verdict.ts";

// For protocols with no held state, such as Akismet's.

export function isSpamWhereNothingIsHeld(verdict: Verdict, probability: number, unfamiliar: boolean): boolean {
  return verdict === "review" ? probability >= 0.5 && !unfamiliar : verdict === "spam";
}

/** People quote spam, so it takes more than what holds a post. */
const SURE_PASSAGE = 0.9;

/** A post that a label or a sure passage holds is spam, whatever its probability. */
export function countsAsSpam({ verdict, probability, reasons }: Result): boolean {
  const heldAsSpam = reasons.some(
    (reason) =>
      (reason.code === "passage" && reason.probability >= SURE_PASSAGE) ||
      (reason.code === "labelled" && reason.label === "spam"),
  );
  const isSpared = reasons.some(({ code }) => code === "unfamiliar" || code === "brake");
  return (verdict === "review" && heldAsSpam) || isSpamWhereNothingIsHeld(verdict, probability, isSpared);
}
