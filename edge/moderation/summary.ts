// How things are going, from the store's counts.
import { percent } from "../../shared/base/percent.ts";
import { DAY } from "../../shared/base/time.ts";
import { hamBlockedBy, MAX_HAM_BLOCKED } from "../../shared/scoring/brake.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";
import type { Activity, HourlyVerdicts } from "../store/reports.ts";
import { required } from "../store/store.ts";
import { guidanceOf } from "./guidance.ts";
import { modelHistory } from "./model-history.ts";
import type { Moderation } from "./moderation.ts";

export interface Summary extends Omit<Activity, "corrections"> {
  days: number;
  /** Labelled posts of those days. */
  corrections: { hamBlocked: number; spamPublished: number; heldHam: number; heldSpam: number; others: number };
  warnings: string[];
  /** When each model last began to answer callers, in ISO 8601. A shadow has no time. */
  models: { id: string; since?: string }[];
}

const DAYS = 30;
const USUAL_DAYS = 14;
/** A share has drifted when it is this many times its usual size or as many times smaller, by this many points, and beyond chance. */
const MIN_RATIO = 2;
const MIN_POINTS = 0.02;
const MIN_Z = 4;
const MIN_POSTS = 50;
const MUCH_HELD = 1 / 3;
const MIN_POSTS_FOR_HELD = 20;
const STALE_BACKLOG = 2 * DAY;
const STALE_OUTBOX = 600_000;

const ageOf = (time: string): number => Date.now() - Date.parse(time);

function totalsOf(hours: HourlyVerdicts[]): Record<Verdict | "all", number> {
  const [allow, review, spam] = (["allow", "review", "spam"] as const).map((verdict) =>
    hours.reduce((sum, hour) => sum + hour[verdict], 0),
  );
  return { allow, review, spam, all: allow + review + spam };
}

export function driftWarnings(hours: HourlyVerdicts[]): string[] {
  const recent = totalsOf(hours.filter(({ hour }) => ageOf(hour) < DAY));
  const usual = totalsOf(hours.filter(({ hour }) => ageOf(hour) >= DAY && ageOf(hour) < (USUAL_DAYS + 1) * DAY));
  if (usual.all < MIN_POSTS) return [];
  if (recent.all === 0 && usual.all > MIN_POSTS * USUAL_DAYS)
    return ["No post has come for a day. Check that your host still calls splogsieve."];
  return (["review", "spam"] as const).flatMap((verdict) => {
    const [now, before] = [recent[verdict] / recent.all, usual[verdict] / usual.all];
    const pooled = (recent[verdict] + usual[verdict]) / (recent.all + usual.all);
    const z = Math.abs(now - before) / Math.sqrt(pooled * (1 - pooled) * (1 / recent.all + 1 / usual.all));
    const isLarge = Math.max(now, before) >= MIN_RATIO * Math.min(now, before) && Math.abs(now - before) >= MIN_POINTS;
    if (recent.all < MIN_POSTS || !isLarge || z < MIN_Z) return [];
    const cause =
      now > before
        ? "A wave, a new rule or a new model may be why"
        : "A wave may have ended, or spam may be getting through";
    return `${percent(now)} of the last day's posts were ${verdict === "spam" ? "blocked" : "held"}, against ${percent(before)} before. ${cause}.`;
  });
}

/** However long it has been so, a filter that holds this much saves its moderators little. */
function heldWarnings(hours: HourlyVerdicts[]): string[] {
  const spans = { "day's": DAY, "week's": 7 * DAY, "month's": DAYS * DAY };
  const [name, totals] =
    Object.entries(spans)
      .map(([name, span]) => [name, totalsOf(hours.filter(({ hour }) => ageOf(hour) < span))] as const)
      .find(([, { all }]) => all >= MIN_POSTS_FOR_HELD) ?? [];
  if (!totals || totals.review < MUCH_HELD * totals.all) return [];
  return [
    `${percent(totals.review / totals.all, 0)} of the last ${name} posts were held. Label them, real ones too, so that the filter learns your writers. Look also for a rule that holds too much.`,
  ];
}

async function brakeWarnings(moderation: Moderation): Promise<string[]> {
  const { live } = await guidanceOf(moderation);
  const served = moderation.experiment.arms.filter(({ weight }) => weight > 0);
  const share = Math.max(...served.map((arm) => hamBlockedBy(arm.model, arm.variant, live?.of(arm) ?? {})));
  if (share <= MAX_HAM_BLOCKED) return [];
  return [
    `Labels would now block ${percent(share)} of a sample of real posts, so posts like the labelled ones are only held. Look in History for wrong Spam labels, and undo them.`,
  ];
}

export async function summarise(moderation: Moderation): Promise<Summary> {
  const [store, { models }] = [required(moderation.store), moderation.experiment];
  const { corrections, ...activity } = await store.readActivity(Date.now() - DAYS * DAY);
  const { since } = await modelHistory(moderation);
  const { labelled, ...wrong } = corrections;
  const { waiting, undelivered } = activity;
  const warnings = [
    ...(await brakeWarnings(moderation)),
    ...heldWarnings(activity.hours),
    ...driftWarnings(activity.hours),
  ];
  if (waiting.held.oldest && ageOf(waiting.held.oldest) > STALE_BACKLOG)
    warnings.push(
      `A held post has waited ${Math.floor(ageOf(waiting.held.oldest) / DAY)} days, and its writer with it.`,
    );
  if (undelivered.oldest && (undelivered.problem || ageOf(undelivered.oldest) > STALE_OUTBOX))
    warnings.push(
      `Your host has not taken ${undelivered.count} of its events${undelivered.problem ? `: ${undelivered.problem}` : ""}. They are kept, and tried again.`,
    );
  return {
    days: DAYS,
    ...activity,
    corrections: { ...wrong, others: Object.values(wrong).reduce((left, count) => left - count, labelled) },
    warnings,
    models: models.map(({ file: { id } }) => ({ id, since: since[id] })),
  };
}
