// What U takes back. Each step knows its posts from the moment of its key, whether or not it is then saved.
import type { UndoAnswer } from "../../http/schemas/posts.ts";
import { plural, whoGave, wordFor } from "../words.ts";
import { address, goTo } from "./address.ts";
import type { Query } from "./api.ts";
import { api } from "./api.ts";
import { noteWideChange } from "./counts.ts";
import type { Notice } from "./notices.ts";
import { dismiss, tell } from "./notices.ts";
import { inTurn } from "./saving.ts";
import type { TabLabel } from "./tab-labels.ts";
import { hideLabel } from "./tab-labels.ts";

export interface OwnChange {
  /** Its posts, in words. */
  name: string;
  /** Those that have been saved. */
  actions: string[];
  shown?: TabLabel;
  /** The view of the inbox in which its post is open. */
  back?: Query;
  /** What it says if it was not saved. */
  problem?: Notice;
  /** For a change that is no label. */
  takeBack?(): Promise<void>;
}

/** The latest last. */
const ownChanges: OwnChange[] = [];

export function beginChange(change: Omit<OwnChange, "actions">): OwnChange {
  const own = { ...change, actions: [] };
  ownChanges.push(own);
  return own;
}

export const isStanding = (own: OwnChange): boolean => ownChanges.includes(own);

export function forget(own: OwnChange): void {
  if (isStanding(own)) ownChanges.splice(ownChanges.indexOf(own), 1);
  if (own.shown) hideLabel(own.shown);
  if (own.problem) dismiss(own.problem);
}

export const tellDone = (text: string, own: OwnChange, link?: Notice["link"]): void =>
  tell({ text, link, button: isStanding(own) ? { name: "Undo", press: () => undoChange(own) } : undefined });

/** For a change that is no label. */
export const tellUndoable = (text: string, takeBack: () => Promise<void>): void =>
  tellDone(text, beginChange({ name: text, takeBack }));

async function undoActions(actions: string[], name: string): Promise<void> {
  const answers: UndoAnswer[] = [];
  try {
    for (const action of actions) answers.push(await api<UndoAnswer>("DELETE", `labels/${action}`));
  } catch (error) {
    const button = { name: "Try again", press: () => inTurn(() => undoActions(actions, name)) };
    return tell({
      text: `The label on ${name} was not taken back. ${(error as Error).message}`,
      isProblem: true,
      button,
    });
  } finally {
    noteWideChange();
  }
  if (answers.every(({ undone }) => undone === 0))
    return tell({ text: `The label on ${name} was already taken back.` });
  const standing = answers.flatMap((answer) => answer.standing ?? []);
  const [other] = standing;
  const left = other
    ? ` ${standing.length === 1 ? "It is" : `${standing.length} are`} still labelled ${wordFor(other.label)}, by ${whoGave(other, false)}.`
    : "";
  tell({
    text: `Took back the label on ${name}.${left}`,
    button: { name: "Redo", press: () => redoActions(actions, name) },
  });
}

/** The page goes back at once, so that the next key is about the same post. */
function undoChange(own: OwnChange): void {
  if (!isStanding(own)) return;
  forget(own);
  if (own.back && address.value.page === "inbox") goTo("inbox", own.back, { replace: true });
  inTurn(async () => {
    if (own.takeBack) await own.takeBack();
    else if (own.actions.length > 0) await undoActions(own.actions, own.name);
    else tell({ text: `Your label on ${own.name} was not saved, so there is nothing to take back.` });
  });
}

export function undoLast(): void {
  const last = ownChanges.at(-1);
  if (last) undoChange(last);
  else tell({ text: "Nothing to undo here. History has everyone's earlier labels." });
}

/** Anyone's, from any time. */
export function undoAction(action: string, name: string): void {
  for (const own of ownChanges.filter(({ actions }) => actions.join() === action)) forget(own);
  inTurn(() => undoActions([action], name));
}

export function redoActions(actions: string[], name: string): void {
  const own = beginChange({ name });
  inTurn(async () => {
    let posts = 0;
    for (const undone of actions) {
      const { action, labelled } = await api<{ action: string; labelled: number }>("POST", `labels/${undone}/redo`);
      if (labelled > 0) own.actions.push(action);
      posts += labelled;
    }
    noteWideChange();
    if (posts > 0) tellDone(`Labelled ${name} again${posts > 1 ? `: ${plural(posts, "post")} in all` : ""}.`, own);
    else tell({ text: `Nothing was redone, since ${name} has a later label.` });
  });
}
