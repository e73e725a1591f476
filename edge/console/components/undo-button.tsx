// One label may be part of an action on many posts, so undoing or redoing it shows them first.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ActionPage, ShownAction, ShownLabel } from "../../http/schemas/posts.ts";
import { api, withQuery } from "../state/api.ts";
import { attempt } from "../state/notices.ts";
import { afterSaves } from "../state/saving.ts";
import { redoActions, undoAction } from "../state/undoing.ts";
import type { PageOfRows } from "../state/use-pages.ts";
import { usePages } from "../state/use-pages.ts";
import { excerpt, nameOfPosts, plural, whoGave, wordFor } from "../words.ts";
import { Button, Dialog, More, Pending } from "./controls.tsx";
import { Sender } from "./post-line.tsx";

export async function loadActions(query: Record<string, string | undefined>): Promise<PageOfRows<ShownAction>> {
  await afterSaves();
  const { actions, next } = await api<ActionPage>("GET", withQuery("actions", query));
  return { rows: actions, next: next?.toString() };
}

const nameOf = ({ rows, next }: PageOfRows<ShownAction>): string =>
  next ? `${nameOfPosts(rows, 1)} and many other posts` : nameOfPosts(rows);

const reverse = ({ action, undone }: ShownLabel, labels: PageOfRows<ShownAction>): void =>
  undone ? redoActions([action], nameOf(labels)) : undoAction(action, nameOf(labels));

function ConfirmReversal({
  given,
  first,
  close,
}: {
  given: ShownLabel;
  first: PageOfRows<ShownAction>;
  close(): void;
}): JSX.Element {
  const { action, label, undone } = given;
  const pages = usePages(
    action,
    async (after) => (after ? loadActions({ action, after }) : first),
    ({ seq }) => String(seq),
  );
  const labels = pages.value ?? first;
  const amount = `${labels.next ? "over " : ""}${plural(labels.rows.length, "post")}`;
  const isWhole = labels.rows.some(({ whole, via }) => whole || via === "writer");
  const verb = undone ? "Redo" : "Undo";
  return (
    <Dialog title={`${verb} the label on ${amount}?`} close={close}>
      <p>
        {`${whoGave(given)} labelled these ${wordFor(label)} in one action${isWhole ? ", and judged each writer as a whole" : ""}. `}
        {undone
          ? "A post that has been labelled since keeps that label."
          : "All of that is taken back, and History can redo it."}
      </p>
      <div class="row">
        <Button tone="primary" onClick={() => [reverse(given, labels), close()]}>{`${verb} for ${amount}`}</Button>
        <Button autofocus keys="Esc" onClick={close}>
          Cancel
        </Button>
      </div>
      <Pending of={pages} />
      <ul class="rows">
        {labels.rows.map((row) => (
          <li key={row.seq}>
            <div>
              <span class="excerpt" dir="auto">
                {excerpt(row.post, 140)}
              </span>
              <span class="facts">
                <Sender item={row} />
              </span>
            </div>
          </li>
        ))}
      </ul>
      <More of={pages} />
    </Dialog>
  );
}

/** For a label that was undone, it redoes. */
export function UndoButton({ given, name }: { given: ShownLabel; name?: string }): JSX.Element {
  const [asking, setAsking] = useState<{ given: ShownLabel; first: PageOfRows<ShownAction> }>();
  const press = (): Promise<void> =>
    attempt(async () => {
      const first = await loadActions({ action: given.action });
      if (first.rows.length > 1 || given.whole) setAsking({ given, first });
      else reverse(given, first);
    });
  return (
    <>
      <Button onClick={press}>{name ?? (given.undone ? "Redo" : "Undo")}</Button>
      {asking && <ConfirmReversal {...asking} close={() => setAsking(undefined)} />}
    </>
  );
}
