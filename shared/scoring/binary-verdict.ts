import type { Reason, Result } from "./result.ts";

// For protocols with no held state, such as Akismet's.

/** It takes more than what holds a post where people may be quoting spam, or where the model has seen only invented spam. */
const SURE = 0.9;

/** These say that the score is no evidence against this post. */
const isExcuse = (reason: Reason): boolean =>
  reason.code === "unfamiliar" ||
  reason.code === "brake" ||
  (reason.code === "spared" && (reason.why === "other-pitch" || reason.why === "quotation"));

/** A post that a label or a sure passage holds is spam, whatever its probability. */
export function countsAsSpam({
  verdict,
  probability,
  reasons,
}: Pick<Result, "verdict" | "probability" | "reasons">): boolean {
  if (verdict !== "review") return verdict === "spam";
  const isHeldAsSpam = reasons.some(
    (reason) =>
      (reason.code === "passage" && reason.probability >= SURE) ||
      (reason.code === "labelled" && reason.label === "spam"),
  );
  const least = reasons.some(({ code }) => code === "starter") ? SURE : 0.5;
  return isHeldAsSpam || (probability >= least && !reasons.some(isExcuse));
}
