// An action on many posts shows them first.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Label } from "../../../shared/post/post.ts";
import type { QueueItem } from "../../http/schemas/posts.ts";
import { Button, Dialog, toneOf } from "../components/controls.tsx";
import { PostLine } from "../components/post-line.tsx";
import { plural, wordFor } from "../words.ts";

interface ConfirmPostsProps {
  items: QueueItem[];
  /** Those that start unticked. */
  apart?: QueueItem[];
  open?: QueueItem;
  also?: string;
  label: Label;
  confirm(items: QueueItem[]): void;
  close(): void;
}

const WHY_APART = {
  spam: "A post that promotes nothing may be the real one that the others copied, so it is not ticked.",
  ham: "A copy that promotes something else may be spam in disguise, so it is not ticked.",
};

const TWINS = {
  spam: "Copies with the same name, blog and text are one post, and share one label. To stop only a copy, block its site with a rule.",
  ham: "Copies with the same name, blog and text are one post, so all of them leave the list. Your host is not told to publish one that has another site.",
};

export function ConfirmPosts({ items, apart = [], open, also, label, confirm, close }: ConfirmPostsProps): JSX.Element {
  // A spam label reaches every copy that has the post's key, so those are ticked together.
  const withTwins = (some: QueueItem[]): QueueItem[] => {
    const keys = new Set(some.map(({ key }) => key));
    return label === "spam" ? items.filter(({ key }) => keys.has(key)) : some;
  };
  const [unticked, setUnticked] = useState<ReadonlySet<QueueItem>>(() => new Set(withTwins(apart)));
  const hasTwins = apart.some((one) => items.some((item) => item.key === one.key && !apart.includes(item)));
  const chosen = items.filter((item) => !unticked.has(item));
  const toggle = (item: QueueItem): void => {
    const twins = withTwins([item]);
    setUnticked(
      new Set(unticked.has(item) ? [...unticked].filter((other) => !twins.includes(other)) : [...unticked, ...twins]),
    );
  };
  const writers = new Set(chosen.map(({ writer, key }) => writer?.key ?? key)).size;
  return (
    <Dialog title={`Label ${items.length > 1 ? "these posts" : "this post"} ${wordFor(label)}?`} close={close}>
      <p class="hint">{`${plural(chosen.length, "post")} by ${plural(writers, "writer")}. Untick any that do not belong.`}</p>
      {apart.length > 0 && <p>{WHY_APART[label]}</p>}
      {hasTwins && <p>{TWINS[label]}</p>}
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
        {[...new Set([...apart, ...items])].map((item) => (
          <li key={item.cursor}>
            <label class="whole">
              <input type="checkbox" checked={!unticked.has(item)} onChange={() => toggle(item)} />
              <span>
                <PostLine item={item} isCompared>
                  {item === open && <span class="badge primary">open</span>}
                </PostLine>
              </span>
            </label>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
