// Changes are saved in order behind the page, so that no key has to wait.
import { attempt } from "./notices.ts";
import { SharedValue } from "./shared-value.ts";

export const unsaved: SharedValue<number> = new SharedValue(0);
/** Goes up whenever something has been saved, or may have changed elsewhere. A page then loads its data again. */
export const changes: SharedValue<number> = new SharedValue(0);
/** Goes up after a change that reaches posts beyond those in view. Only then is a list loaded again. */
export const wideChanges: SharedValue<number> = new SharedValue(0);

export const countUp = (shared: SharedValue<number>): void => shared.set(shared.value + 1);

let lastSave: Promise<unknown> = Promise.resolve();

addEventListener("beforeunload", (event) => unsaved.value > 0 && event.preventDefault());

export function inTurn(save: () => Promise<void>): void {
  countUp(unsaved);
  lastSave = lastSave
    .then(() => attempt(save))
    .then(() => {
      unsaved.set(unsaved.value - 1);
      countUp(changes);
    });
}

/** Resolves once all is saved, so that a list that is loaded next shows it. */
export async function afterSaves(): Promise<void> {
  while (unsaved.value > 0) await lastSave;
}
