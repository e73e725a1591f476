import type { Label } from "../../../shared/post/post.ts";
import type { Result } from "../../../shared/scoring/result.ts";
import type { QueueItem, QueueView } from "../../http/schemas/admin.ts";
import { api } from "../api.ts";
import { attempt, type Child, fill, h, percent, say, select } from "../dom.ts";
import { badge, explanation, postText } from "../explanation.ts";

const VIEWS: [QueueView, string][] = [
  ["queue", "To review"],
  ["proposed", "To confirm"],
  ["spam", "Blocked"],
  ["allow", "Allowed"],
];
const WHY: Record<string, string> = {
  held: "Held for review",
  disagreement: "The arms disagree",
  audit: "Random audit",
  corrected: "Answered before the rules had loaded. This is the right verdict, and the host was told another",
  unchecked: "Answered without the rules, which could not be loaded",
};

class Queue {
  readonly element: HTMLElement = h("div");
  private view: QueueView = "queue";
  private items: QueueItem[] = [];
  private index = 0;
  private cursor: string | undefined;
  private history: { action: string; index: number; removed: QueueItem[] }[] = [];
  private busy = false;

  /** A key pressed while the last is being stored would label a post that the moderator has not seen. */
  run(work: () => Promise<void> | void): void {
    if (this.busy) return;
    this.busy = true;
    this.element.ariaBusy = "true";
    attempt(async () => {
      await work();
      await this.show();
    }).then(() => {
      this.busy = false;
      this.element.ariaBusy = "false";
    });
  }

  open(view: QueueView): void {
    Object.assign(this, { view, items: [], index: 0, cursor: undefined, history: [] });
  }

  readonly commands: Record<string, () => Promise<void> | void> = {
    s: () => this.label("spam", false),
    h: () => this.label("ham", false),
    S: () => this.label("spam", true),
    H: () => this.label("ham", true),
    u: () => this.undo(),
    j: () => {
      this.index = Math.min(this.items.length, this.index + 1);
    },
    k: () => {
      this.index = Math.max(0, this.index - 1);
    },
  };

  private async label(label: Label, wholeWriter: boolean): Promise<void> {
    const item = this.items[this.index];
    if (!item || (wholeWriter && !(item.decision && item.writer))) return;
    const subject = item.decision ? { decision: item.decision } : { post: item.post };
    const { action, labelled } = await api<{ action: string; labelled: number }>("POST", "labels", {
      ...subject,
      label,
      wholeWriter,
      fromQueue: this.view === "queue",
    });
    const removed = this.items.filter(
      (other, i) => other === item || (wholeWriter && i > this.index && other.writer?.key === item.writer?.key),
    );
    this.history.push({ action, index: this.index, removed });
    this.items = this.items.filter((other) => !removed.includes(other));
    say(`Labelled ${labelled} ${labelled === 1 ? "post" : "posts"} ${label}. Press U to undo.`);
  }

  private async undo(): Promise<void> {
    const last = this.history.at(-1);
    if (!last) return say("Nothing to undo.");
    await api("DELETE", `labels/${last.action}`);
    this.history.pop();
    this.items.splice(last.index, 0, ...last.removed);
    this.index = last.index;
    say("Undone.");
  }

  private async show(): Promise<void> {
    if (this.index >= this.items.length) {
      const { items } = await api<{ items: QueueItem[] }>(
        "GET",
        `queue?view=${this.view}${this.cursor ? `&after=${this.cursor}` : ""}`,
      );
      this.items.push(...items);
      this.cursor = items.at(-1)?.cursor ?? this.cursor;
    }
    const item = this.items[this.index];
    const button = (key: string, text: string, className = ""): HTMLElement =>
      h(
        "button",
        { className, onclick: () => this.run(this.commands[key]) },
        text,
        " ",
        h("kbd", { ariaHidden: "true" }, key < "a" ? `⇧${key}` : key.toUpperCase()),
      );
    const whole = item?.writer?.kind === "blog" ? "blog" : "author";
    const buttons = h(
      "div",
      "row actions",
      item && [button("s", "Spam", "spam"), button("h", "Ham", "allow")],
      item?.decision && item.writer && [button("S", `Whole ${whole} is spam`), button("H", `Whole ${whole} is ham`)],
      item && button("j", "Skip"),
      button("k", "Back"),
      button("u", "Undo"),
    );
    if (!item) return fill(this.element, buttons, h("section", "card empty", "Nothing more to review here."));
    const why = h("div");
    const text = h("div", {}, item.post ? postText(item.post, []) : h("p", "hint", "The text was not stored."));
    fill(this.element, buttons, h("section", "card", heading(item), text, why));
    const { post } = item;
    if (!post) return;
    attempt(async () => {
      const result = await api<Result>("POST", "try", post);
      fill(text, postText(post, result.reasons));
      fill(why, h("h4", {}, "Scored again now"), explanation(result));
    });
  }
}

function heading({ picked, verdict, at, post, scores, arm, label, source }: QueueItem): Child {
  const facts = [
    new Date(at).toLocaleString(),
    post?.blog,
    post?.author,
    post?.authorUrl,
    post?.id && `id ${post.id}`,
  ].filter(Boolean);
  const arms = Object.entries(scores).map(
    ([name, score]) => `${name}${name === arm ? " (served)" : ""}: ${score.verdict}, ${percent(score.probability)}`,
  );
  return [
    h(
      "h2",
      {},
      verdict && badge(verdict),
      " ",
      picked ? WHY[picked] : verdict ? "" : `A site says that this is ${label === "ham" ? "not " : ""}spam`,
    ),
    h("p", "hint", facts.join(" · ")),
    h("p", "hint", [...arms, label && `labelled ${label} by a ${source}`].filter(Boolean).join(" · ")),
  ];
}

export function queuePage(_: unknown, signal: AbortSignal): Child {
  const queue = new Queue();
  const view = select("View", VIEWS);
  view.onchange = () => {
    view.blur();
    queue.run(() => queue.open(view.value as QueueView));
  };
  const onKey = (event: KeyboardEvent): void => {
    // Shift decides, not the letter's case: Caps Lock must not label a whole blog.
    const command = queue.commands[event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase()];
    if (command && !(event.ctrlKey || event.metaKey || event.altKey || event.repeat) && event.target !== view)
      queue.run(command);
  };
  document.addEventListener("keydown", onKey, { signal });
  queue.run(() => {});
  return [h("div", "row", view), queue.element];
}
