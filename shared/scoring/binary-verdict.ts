import type { Result } from "./result.ts";

/** For protocols with no held state, such as Akismet's: `review` is spam only from probability 0.5, and never when unfamiliar. */
export function countsAsSpam({ verdict, probability, reasons }: Result): boolean {
  if (verdict !== "review") return verdict === "spam";
  return probability >= 0.5 && !reasons.some(({ code }) => code === "unfamiliar");
}
