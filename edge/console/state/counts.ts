import { useEffect } from "preact/hooks";
import type { ShownCounts } from "../../http/schemas/posts.ts";
import { api } from "./api.ts";
import { afterSaves, changes, countUp, unsaved, wideChanges } from "./saving.ts";
import { SharedValue, useShared } from "./shared-value.ts";

export const counts: SharedValue<Partial<ShownCounts>> = new SharedValue<Partial<ShownCounts>>({});

export const noteCounts = (known: Partial<ShownCounts>): void => counts.set({ ...counts.value, ...known });

/** A failure is left for the page's own data to report. */
export async function refreshCounts({ waiting = false } = {}): Promise<void> {
  await afterSaves();
  const asOf = changes.value;
  const known = await api<ShownCounts>("GET", `counts?waiting=${waiting}`).catch(() => undefined);
  if (!known) return;
  // A save that came meanwhile has newer counts of the waiting lists.
  const { held: _, sample: _sample, proposed: _proposed, ...logged } = known;
  noteCounts(changes.value === asOf || counts.value.held === undefined ? known : logged);
}

export function noteWideChange(): void {
  countUp(wideChanges);
  refreshCounts({ waiting: true });
}

/** Keeps a page and the counts from saying different things: whichever was loaded last corrects the other. */
export function useAgreeingCounts(loaded: unknown, shown: Partial<ShownCounts> | undefined, reload: () => void): void {
  const known = useShared(counts);
  const isSaving = useShared(unsaved) > 0;
  const differs = (): boolean =>
    !unsaved.value &&
    Object.entries(shown ?? {}).some(([list, count]) => counts.value[list as keyof ShownCounts] !== count);
  useEffect(() => void (shown && differs() && noteCounts(shown)), [loaded]);
  useEffect(() => void (differs() && reload()), [known, isSaving]);
}
