import type { Result } from "./result.ts";
import type { Verdict } from "./verdict.ts";

// For protocols with no held state, such as Akismet's.

export function isSpamWhereNothingIsHeld(verdict: Verdict, probability: number, unfamiliar: boolean): boolean {
  return verdict === "review" ? probability >= 0.5 && !unfamiliar : verdict === "spam";
}

/** A post that a passage or a label holds is spam, whatever its probability. */
export function countsAsSpam({ verdict, probability, reasons }: Result): boolean {
  const heldAsSpam = reasons.some(
    (reason) => reason.code === "passage" || (reason.code === "labelled" && reason.label === "spam"),
  );
  const unfamiliar = reasons.some(({ code }) => code === "unfamiliar");
  return (verdict === "review" && heldAsSpam) || isSpamWhereNothingIsHeld(verdict, probability, unfamiliar);
}
