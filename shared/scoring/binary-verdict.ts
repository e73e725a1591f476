import type { Reason, Result } from "./result.ts";

// For protocols with no held state, such as Akismet's.

/** It takes more than what holds a post where people may be quoting spam, or where the model has seen only invented spam. */
const SURE = 0.9;

/** These say that the score is no evidence against this post. */
const isExcuse = (reason: Reason): boolean =>
  reason.code === "unfamiliar" ||
  reason.code === "brake" ||
  (reason.code === "spared" && (reason.why === "other-pitch" || reason.why === "quotation"));

/** A post that is held for one of these is spam, whatever its probability. */
const isAccusation = (reason: Reason): boolean =>
  (reason.code === "passage" && reason.probability >= SURE) ||
  (reason.code === "labelled" && reason.label === "spam") ||
  (reason.code === "rule" && reason.action === "hold") ||
  (reason.code === "known-spam" && !reason.cited) ||
  reason.code === "ring" ||
  reason.code === "honeypot";

export function countsAsSpam({
  verdict,
  probability,
  reasons,
}: Pick<Result, "verdict" | "probability" | "reasons">): boolean {
  if (verdict !== "review") return verdict === "spam";
  const least = reasons.some(({ code }) => code === "starter") ? SURE : 0.5;
  return reasons.some(isAccusation) || (probability >= least && !reasons.some(isExcuse));
}
