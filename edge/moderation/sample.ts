import { DAY } from "../../shared/base/time.ts";
import { chanceWithinCap } from "../arms/sampling.ts";
import type { Decision } from "../store/records.ts";
import type { Store } from "../store/store.ts";

const isSampled = ({ picked }: Decision): boolean => picked === "audit" || picked === "disagreement";

/** The chance that each of those that stay in the sample had of doing so. */
async function drawSample(store: Store, sampled: Decision[], cap: number): Promise<Map<Decision, number>> {
  const day = Math.floor(Date.now() / DAY);
  const [before, yesterday] = await store.sampleDays(day);
  const today = { ...before };
  const chances = new Map<Decision, number>();
  for (const decision of sampled) {
    const chance = chanceWithinCap(today, yesterday, cap);
    if (Math.random() >= chance) continue;
    chances.set(decision, chance);
    today.taken++;
    today.offered += 1 / chance;
  }
  const added = { taken: chances.size, offered: today.offered - before.offered };
  if (chances.size > 0 && !(await store.addToSample(day, added, cap, sampled[0].id))) chances.clear();
  return chances;
}

/** Thins those picked for the sample to fit the day's cap. Each that stays then stands for more posts. */
export async function withinCap(store: Store, decisions: Decision[], cap: number): Promise<Decision[]> {
  if (!decisions.some(isSampled)) return decisions;
  // The sample can do without a few posts. The log cannot, as it has the held ones.
  const chances = await drawSample(store, decisions.filter(isSampled), cap).catch((error) => {
    console.error("could not count the sample", error);
    return new Map<Decision, number>();
  });
  return decisions.map((decision) => {
    if (!isSampled(decision)) return decision;
    const chance = chances.get(decision);
    return chance
      ? { ...decision, weight: (decision.weight as number) / chance }
      : { ...decision, picked: undefined, weight: undefined };
  });
}
