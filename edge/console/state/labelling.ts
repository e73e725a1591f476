// Labels take effect on the page at once, and are saved in order behind it. So no key has to wait, and a failure puts its posts back.

import type { Label } from "../../../shared/post/post.ts";
import { MAX_LABELLED } from "../../http/schemas/limits.ts";
import type { BatchAnswer, QueueItem, ShownCounts, UndoAnswer } from "../../http/schemas/posts.ts";
import { ago, excerpt, plural, whoGave, wordFor } from "../words.ts";
import { api } from "./api.ts";
import { attempt, tell } from "./notices.ts";
import { ownBlog } from "./reach.ts";
import { SharedValue } from "./shared-value.ts";

/** By the post's key: what this tab has labelled since its list was loaded. */
export const freshLabels: SharedValue<ReadonlyMap<string, Label>> = new SharedValue<ReadonlyMap<string, Label>>(
  new Map(),
);
export const counts: SharedValue<ShownCounts | undefined> = new SharedValue<ShownCounts | undefined>(undefined);
export const unsaved: SharedValue<number> = new SharedValue(0);
/** Goes up whenever a label, an undo or a rule has been saved. */
export const changes: SharedValue<number> = new SharedValue(0);
/** Goes up after a change that reaches posts beyond those in view. */
export const wideChanges: SharedValue<number> = new SharedValue(0);

/** By the post's key: the last label that this tab knows of, beyond its list. */
const seenLabels = new Map<string, number>();
/** What U can take back, the latest last. */
const ownActions: { action?: string; keys: string[]; undo(): Promise<void> }[] = [];
let lastSave: Promise<unknown> = Promise.resolve();

addEventListener("beforeunload", (event) => unsaved.value > 0 && event.preventDefault());

function inTurn(save: () => Promise<void>): void {
  unsaved.set(unsaved.value + 1);
  lastSave = lastSave
    .then(() => attempt(save))
    .then(() => {
      unsaved.set(unsaved.value - 1);
      changes.set(changes.value + 1);
    });
}

/** Resolves once all is saved, so that a list that is loaded next shows it. */
export async function afterSaves(): Promise<void> {
  while (unsaved.value > 0) await lastSave;
}

function mark(keys: string[], label?: Label): void {
  const labels = new Map(freshLabels.value);
  for (const key of keys) label ? labels.set(key, label) : labels.delete(key);
  freshLabels.set(labels);
}

function noteSeen(key: string, seq: number): void {
  seenLabels.set(key, Math.max(seq, seenLabels.get(key) ?? 0));
}

export function refreshCounts(): void {
  api<ShownCounts>("GET", "counts").then(
    (value) => counts.set(value),
    () => {},
  );
}

function noteWideChange(): void {
  wideChanges.set(wideChanges.value + 1);
  refreshCounts();
}

const named = (items: QueueItem[]): string =>
  items.length === 1 ? `“${excerpt(items[0].post, 40)}”` : plural(items.length, "post");

function tellSaved(text: string, action: string, keys: string[]): void {
  ownActions.push({ action, keys, undo: () => undo(action) });
  tell({ text, button: { name: "Undo", press: () => undoAction(action) } });
}

/** For a change that is no label. */
export function tellUndoable(text: string, takeBack: () => Promise<void>): void {
  const own = {
    keys: [],
    async undo(): Promise<void> {
      if (!ownActions.includes(own)) return;
      ownActions.splice(ownActions.indexOf(own), 1);
      await takeBack();
    },
  };
  ownActions.push(own);
  tell({ text, button: { name: "Undo", press: () => inTurn(own.undo) } });
}

export function labelPosts(all: QueueItem[], label: Label, fromQueue: boolean, wholeWriter = false): void {
  if (all.length > MAX_LABELLED) labelPosts(all.slice(MAX_LABELLED), label, fromQueue, wholeWriter);
  const items = all.slice(0, MAX_LABELLED);
  const keys = items.map(({ key }) => key);
  mark(keys, label);
  inTurn(async () => {
    const posts = items.map(({ key, decision, history }) => ({
      key,
      decision,
      seen: Math.max(seenLabels.get(key) ?? 0, ...history.map(({ seq }) => seq)),
    }));
    const answer = await api<BatchAnswer>("POST", "labels/batch", { label, fromQueue, wholeWriter, posts }).catch(
      (error: Error) => {
        mark(keys);
        const button = { name: "Try again", press: () => labelPosts(items, label, fromQueue, wholeWriter) };
        tell({ text: `Your label on ${named(items)} was not saved. ${error.message}`, isProblem: true, button });
      },
    );
    if (!answer) return;
    const { action, labelled, through, overtaken, waiting } = answer;
    if (counts.value) counts.set({ ...counts.value, ...waiting });
    const lost = items.filter(({ key }) => overtaken.some((other) => other.key === key));
    const saved = keys.filter((key) => !lost.some((item) => item.key === key));
    for (const key of saved) noteSeen(key, through);
    const text = answer.proposed
      ? `A moderator of the host must agree before ${plural(saved.length, "post")} can be published.`
      : `Labelled ${plural(saved.length, "post")}${wholeWriter ? " and their writers" : ""} ${wordFor(label)}.`;
    if (labelled > 0) tellSaved(text, action, saved);
    else if (lost.length === 0)
      tell({ text: `Nothing was labelled: ${named(items)} has been erased, or pruned from the log.`, isProblem: true });
    if (lost.length === 0) return;
    const [first] = overtaken;
    mark(
      lost.map(({ key }) => key),
      first.label,
    );
    const press = (): void => {
      for (const { key, seq } of overtaken) noteSeen(key, seq);
      labelPosts(lost, label, fromQueue, wholeWriter);
    };
    const problem = `${whoGave(first)} labelled ${named(lost)} ${wordFor(first.label)} ${ago(first.at)}, so your label was not saved.`;
    tell({ text: problem, isProblem: true, button: ownBlog.value ? undefined : { name: "Overrule", press } });
  });
}

/** `inView` are the keys of the writer's posts that leave the list at once. */
export function labelWriter(
  { decision, key }: QueueItem,
  label: Label,
  fromQueue: boolean,
  inView: string[] = [],
): void {
  mark(inView, label);
  inTurn(async () => {
    const body = { decision, key, label, fromQueue, wholeWriter: true };
    const { action, labelled } = await api<{ action: string; labelled: number }>("POST", "labels", body).catch(
      (error: Error) => {
        mark(inView);
        throw new Error(`Your label on the writer was not saved. ${error.message}`);
      },
    );
    tellSaved(`Labelled the writer and ${plural(labelled, "post")} ${wordFor(label)}.`, action, []);
    noteWideChange();
  });
}

async function undo(action: string): Promise<void> {
  const { undone, standing = [] } = await api<UndoAnswer>("DELETE", `labels/${action}`);
  const at = ownActions.findIndex((own) => own.action === action);
  const keys = at < 0 ? [] : ownActions.splice(at, 1)[0].keys;
  const isInView = keys.length > 0 && standing.length === 0 && keys.every((key) => freshLabels.value.has(key));
  mark(keys);
  if (isInView) refreshCounts();
  else noteWideChange();
  const [other] = standing;
  const left =
    other &&
    ` ${standing.length === 1 ? "It is" : `${standing.length} are`} still labelled ${wordFor(other.label)}, by ${whoGave(other, false)}.`;
  tell({
    text:
      (undone > 0 ? `Took back the label on ${plural(undone, "post")}.` : "That was already undone.") + (left ?? ""),
  });
}

export const undoAction = (action: string): void => inTurn(() => undo(action));

/** The last that this tab has done, once that is saved. */
export function undoLast(): void {
  inTurn(async () => {
    const last = ownActions.at(-1);
    if (last) await last.undo();
    else tell({ text: "Nothing to undo here. History has everyone's earlier labels." });
  });
}
