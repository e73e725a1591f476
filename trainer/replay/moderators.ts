// Who labels the posts of a replay.
import { hashFraction } from "../../shared/base/hash.ts";
import type { Label } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";
import { outcomeOf } from "../base/verdict-counts.ts";

/** The label that the post in this place is given, if any. */
export type SimulatedModerator = (row: Row, verdict: Verdict, place: number) => Label | undefined;

/** `heard` is the share of each outcome that comes before the moderator. Chance goes by the post's place, so runs can be compared. */
function moderatorWho(heard: Record<"held" | "published" | "blocked", number>, wrong: number): SimulatedModerator {
  return ({ label }, verdict, place) => {
    const outcome = outcomeOf(label, verdict);
    if (!label || !outcome || hashFraction(`heard ${place}`) >= heard[outcome]) return undefined;
    return (label === "spam") === hashFraction(`wrong ${place}`) >= wrong ? "spam" : "ham";
  };
}

export const MODERATORS = {
  lifelike: {
    label: moderatorWho({ held: 1, published: 0.2, blocked: 0.5 }, 0.02),
    does: "labels those held, a fifth of the spam published and half of the ham blocked, and gets one label in fifty wrong",
  },
  perfect: {
    label: moderatorWho({ held: 1, published: 1, blocked: 1 }, 0),
    does: "labels those held and every mistake",
  },
};
