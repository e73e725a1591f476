// Labels take effect on the page at once, and a failure puts their posts back.
import type { Label } from "../../../shared/post/post.ts";
import { MAX_LABELLED } from "../../http/schemas/limits.ts";
import type { BatchAnswer, QueueItem } from "../../http/schemas/posts.ts";
import { ago, nameOfPosts, nameOfWriter, plural, whoGave, wordFor } from "../words.ts";
import { linkTo } from "./address.ts";
import type { Query } from "./api.ts";
import { api } from "./api.ts";
import { noteCounts, noteWideChange } from "./counts.ts";
import { tell } from "./notices.ts";
import { ownBlog } from "./reach.ts";
import { inTurn } from "./saving.ts";
import { hideLabel, noteSaved, showLabel } from "./tab-labels.ts";
import type { OwnChange } from "./undoing.ts";
import { beginChange, forget, isStanding, tellDone } from "./undoing.ts";

export interface LabelOptions {
  fromQueue?: boolean;
  wholeWriter?: boolean;
  /** Where Undo returns to. */
  back?: Query;
}

/** By the post's key: the last label that this tab knows of, beyond its list. */
const seenLabels = new Map<string, number>();

function noteSeen(key: string, seq: number): void {
  seenLabels.set(key, Math.max(seq, seenLabels.get(key) ?? 0));
}

const keysOf = (items: QueueItem[]): string[] => items.map(({ key }) => key);

function tellFailure(own: OwnChange, text: string, button?: { name: string; press(): void }): void {
  if (!isStanding(own)) return;
  const press = (): void => {
    if (own.actions.length === 0) forget(own);
    button?.press();
  };
  own.problem = { text, isProblem: true, button: button && { ...button, press } };
  tell(own.problem);
}

function tellSaved(
  own: OwnChange,
  items: QueueItem[],
  label: Label,
  { proposed }: BatchAnswer,
  wholeWriter = false,
): void {
  const name = nameOfPosts(items);
  own.name = name;
  const judged = label === "ham" && !ownBlog.value && items.find(({ writerLabel }) => writerLabel?.label === "spam");
  const text = `Labelled ${name}${wholeWriter ? ", and their writers," : ""} ${wordFor(label)}.`;
  if (proposed) tellDone(`A moderator of the host must agree before ${name} can be published.`, own);
  else if (judged) {
    const link = { name: "Lift that", href: linkTo("writer", { key: judged.writer?.key }) };
    tellDone(`${text} But ${nameOfWriter(judged)} is still spam as a whole.`, own, link);
  } else tellDone(text, own);
}

export function labelPosts(items: QueueItem[], label: Label, options: LabelOptions = {}): void {
  const { fromQueue, wholeWriter, back } = options;
  const shown = showLabel(keysOf(items), label);
  const own = beginChange({ name: nameOfPosts(items), shown, back });
  inTurn(async () => {
    const answers: BatchAnswer[] = [];
    const left = [...items];
    try {
      for (; left.length > 0; left.splice(0, MAX_LABELLED)) {
        const posts = left.slice(0, MAX_LABELLED).map(({ key, decision, history }) => ({
          key,
          decision,
          seen: Math.max(seenLabels.get(key) ?? 0, ...history.map(({ seq }) => seq)),
        }));
        const answer = await api<BatchAnswer>("POST", "labels/batch", { label, fromQueue, wholeWriter, posts });
        if (answer.labelled > 0) own.actions.push(answer.action);
        for (const { key } of posts)
          if (!answer.overtaken.some((other) => other.key === key)) noteSeen(key, answer.through);
        answers.push(answer);
        noteCounts(answer.waiting);
      }
    } catch (error) {
      hideLabel(shown, keysOf(left));
      const button = { name: "Try again", press: () => labelPosts(left, label, options) };
      tellFailure(own, `Your label on ${nameOfPosts(left)} was not saved. ${(error as Error).message}`, button);
      return;
    } finally {
      noteSaved(shown);
    }
    const overtaken = answers.flatMap((answer) => answer.overtaken);
    const isLost = ({ key }: QueueItem): boolean => overtaken.some((other) => other.key === key);
    const lost = items.filter(isLost);
    if (own.actions.length > 0)
      tellSaved(
        own,
        items.filter((item) => !isLost(item)),
        label,
        answers[0],
        wholeWriter,
      );
    else if (lost.length === 0)
      tellFailure(own, `Nothing was labelled: ${own.name} has been erased, or pruned from the log.`);
    if (lost.length === 0) return;
    const [first] = overtaken;
    noteSaved(showLabel(keysOf(lost), first.label));
    const press = (): void => {
      for (const { key, seq } of overtaken) noteSeen(key, seq);
      labelPosts(lost, label, options);
    };
    const problem = `${whoGave(first)} labelled ${nameOfPosts(lost)} ${wordFor(first.label)} ${ago(first.at)}, so your label was not saved.`;
    tellFailure(own, problem, ownBlog.value ? undefined : { name: "Overrule", press });
  });
}

/** The label goes on `item` and on its writer. `inView` are the writer's posts that leave the list at once. */
export function labelWriter(item: QueueItem, label: Label, options: LabelOptions = {}, inView: QueueItem[] = []): void {
  const shown = showLabel(keysOf(inView), label);
  const own = beginChange({ name: nameOfWriter(item), shown, back: options.back });
  inTurn(async () => {
    const body = { decision: item.decision, key: item.key, label, fromQueue: options.fromQueue, wholeWriter: true };
    try {
      const { action, labelled } = await api<{ action: string; labelled: number }>("POST", "labels", body);
      own.actions.push(action);
      noteSaved(shown);
      tellDone(`Labelled ${own.name} and its ${plural(labelled, "post")} ${wordFor(label)}.`, own);
      noteWideChange();
    } catch (error) {
      hideLabel(shown);
      const button = { name: "Try again", press: () => labelWriter(item, label, options, inView) };
      tellFailure(own, `Your label on ${own.name} was not saved. ${(error as Error).message}`, button);
    }
  });
}
