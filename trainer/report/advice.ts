import { percent } from "../../shared/base/percent.ts";

/** Past this share of posts, reading what is held becomes a job. */
export const MUCH_HELD = 0.1;

/** What to do about it, if much is held. */
export function adviceOnHeld(share: number, starter: boolean): string | undefined {
  if (!(share > MUCH_HELD)) return undefined;
  const remedy = starter
    ? "A starter model holds what it cannot block. Label what it holds: each label counts at once. With a few hundred of each class, train on your own posts."
    : "The Worker learns from each label on a held post, so the share falls in use: `splogsieve replay` shows how fast. To start lower, add labelled posts of the smaller class, and check for wrong labels among the mistakes that `evaluate --html` lists.";
  return `${percent(share, 0)} of posts would wait for a moderator. ${remedy}`;
}
