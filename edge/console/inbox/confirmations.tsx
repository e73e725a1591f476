// An action on many posts shows them first.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Label } from "../../../shared/post/post.ts";
import type { QueueItem, QueuePage, ShownLabel } from "../../http/schemas/posts.ts";
import { Button, Dialog, Pending, Problem, toneOf } from "../components/controls.tsx";
import { PostLine } from "../components/post-line.tsx";
import { api, withQuery } from "../state/api.ts";
import { afterSaves } from "../state/labelling.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { ago, plural, WRITER_NOUNS, whoGave, wordFor, writerName } from "../words.ts";

interface Confirmation {
  label: Label;
  close(): void;
}

export function ConfirmPosts({
  items,
  open,
  also,
  label,
  confirm,
  close,
}: Confirmation & {
  items: QueueItem[];
  open?: QueueItem;
  also?: string;
  confirm(items: QueueItem[]): void;
}): JSX.Element {
  const [spared, setSpared] = useState<QueueItem[]>([]);
  const chosen = items.filter((item) => !spared.includes(item));
  const toggle = (item: QueueItem): void =>
    setSpared(spared.includes(item) ? spared.filter((other) => other !== item) : [...spared, item]);
  const writers = new Set(chosen.map(({ writer, key }) => writer?.key ?? key)).size;
  return (
    <Dialog title={`Label these posts ${wordFor(label)}?`} close={close}>
      <p class="hint">{`${plural(chosen.length, "post")} by ${plural(writers, "writer")}. Untick any that do not belong.`}</p>
      {also && <p>{also}</p>}
      <div class="row">
        <Button autofocus tone={toneOf(label)} keys="↵" disabled={chosen.length === 0} onClick={() => confirm(chosen)}>
          {`Label ${plural(chosen.length, "post")} ${wordFor(label)}`}
        </Button>
        {open && <Button onClick={() => confirm([open])}>Only the open one</Button>}
        <Button keys="Esc" onClick={close}>
          Cancel
        </Button>
      </div>
      <ul class="rows">
        {items.map((item) => (
          <li key={item.cursor}>
            <label class="whole">
              <input type="checkbox" checked={!spared.includes(item)} onChange={() => toggle(item)} />
              <span>
                <PostLine item={item} />
              </span>
            </label>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

const AFTERWARDS = {
  spam: {
    blog: "Its later posts will be blocked.",
    id: "Its later posts will be blocked, on every blog.",
    name: "Later posts by this name on this site will be held.",
  },
  ham: {
    blog: "Its later posts will be allowed.",
    id: "Its later posts will be allowed.",
    name: "Later posts by this name earn no trust.",
  },
};

const isModerators = ({ source, undone }: ShownLabel): boolean => source === "moderator" && !undone;

/** A moderator's label on the post by itself, which outlasts one on its writer. */
function isLabelledAlone({ history }: QueueItem): boolean {
  const last = history.findLast(isModerators);
  return last !== undefined && last.via !== "writer" && !last.whole;
}

export function ConfirmWriter({
  item,
  label,
  confirm,
  close,
}: Confirmation & { item: QueueItem; confirm(): void }): JSX.Element {
  const { kind, key } = item.writer as NonNullable<QueueItem["writer"]>;
  const posts = useLoaded(key, () =>
    afterSaves().then(() =>
      api<QueuePage>("GET", withQuery("queue", { view: "all", writer: key, brief: "true", limit: "250" })),
    ),
  );
  const all = [...new Map(posts.value?.items.map((post) => [post.key, post])).values()];
  const touched = all.filter((post) => post.key === item.key || !isLabelledAlone(post));
  const latest = all.find((post) => post.key === item.key)?.history.findLast(isModerators);
  const unseen = latest?.label !== label && !item.history.some(({ seq }) => seq === latest?.seq) && latest;
  return (
    <Dialog title={`Label the whole ${WRITER_NOUNS[kind]} ${writerName(item)} ${wordFor(label)}?`} close={close}>
      <Pending of={posts} />
      {posts.value && (
        <p>
          {`This labels ${posts.value.next ? "at least " : ""}${plural(touched.length, "logged post")}. ${AFTERWARDS[label][kind]}`}
          {all.length > touched.length &&
            ` ${plural(all.length - touched.length, "post")} that a moderator labelled one by one will stay as they are.`}
          {kind === "name" && <b> Anyone can type a name, so check that these are by one person.</b>}
        </p>
      )}
      {unseen && (
        <Problem>{`${whoGave(unseen)} labelled the open post ${wordFor(unseen.label)} ${ago(unseen.at)}.`}</Problem>
      )}
      <div class="row">
        {/* Another button, so that Enter does not press it. */}
        {unseen && <Button onClick={confirm}>Overrule</Button>}
        {!unseen && (
          <Button
            autofocus
            tone={toneOf(label)}
            keys="↵"
            aria-disabled={!posts.value}
            onClick={() => posts.value && confirm()}
          >
            {`Label the whole ${WRITER_NOUNS[kind]} ${wordFor(label)}`}
          </Button>
        )}
        <Button keys="Esc" onClick={close}>
          Cancel
        </Button>
      </div>
      <ul class="rows">
        {touched.map((post) => (
          <li key={post.cursor}>
            <div>
              <PostLine item={post} />
            </div>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
