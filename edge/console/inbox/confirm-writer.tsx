// A label on a whole writer shows their posts first.
import type { JSX } from "preact";
import type { Label } from "../../../shared/post/post.ts";
import type { QueueItem, QueuePage, ShownLabel } from "../../http/schemas/posts.ts";
import { Button, Dialog, Pending, Problem, toneOf } from "../components/controls.tsx";
import { PostLine } from "../components/post-line.tsx";
import { api, withQuery } from "../state/api.ts";
import { afterSaves } from "../state/saving.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { ago, nameOfPosts, plural, WRITER_NOUNS, whoGave, wordFor, writerName } from "../words.ts";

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

/** A moderator's label on the post by itself, which outlasts one on its writer. */
function labelAlone({ history }: QueueItem): ShownLabel | undefined {
  const last = history.findLast(({ source, undone }) => source === "moderator" && !undone);
  return last?.via === "writer" || last?.whole ? undefined : last;
}

/** A writer is labelled through one of their posts, which gets the label too. So it is one whose own label that will not change. */
function namedPost(open: QueueItem, all: QueueItem[], label: Label): QueueItem {
  const posts = [all.find(({ key }) => key === open.key) ?? open, ...all];
  return posts.find((post) => !labelAlone(post)) ?? posts.find((post) => post.label === label) ?? posts[0];
}

interface ConfirmWriterProps {
  item: QueueItem;
  label: Label;
  confirm(named: QueueItem): void;
  close(): void;
}

export function ConfirmWriter({ item, label, confirm, close }: ConfirmWriterProps): JSX.Element {
  const { kind, key } = item.writer as NonNullable<QueueItem["writer"]>;
  const posts = useLoaded(key, () =>
    afterSaves().then(() =>
      api<QueuePage>("GET", withQuery("queue", { view: "all", writer: key, brief: "true", limit: "250" })),
    ),
  );
  const all = [...new Map(posts.value?.items.map((post) => [post.key, post])).values()];
  const named = namedPost(item, all, label);
  const touched = all.filter((post) => post.key === named.key || !labelAlone(post));
  const unseen = named.writerLabel?.seq !== item.writerLabel?.seq ? named.writerLabel : undefined;
  const overruled = posts.value && [labelAlone(named), unseen].find((given) => given && given.label !== label);
  return (
    <Dialog title={`Label the whole ${WRITER_NOUNS[kind]} ${writerName(item)} ${wordFor(label)}?`} close={close}>
      <Pending of={posts} />
      {posts.value && (
        <p>
          {`This labels ${posts.value.next ? "at least " : ""}${plural(touched.length, "logged post")}. ${AFTERWARDS[label][kind]}`}
          {all.length > touched.length &&
            ` It leaves alone ${plural(all.length - touched.length, "post")} that a moderator labelled one by one.`}
          {kind === "name" && <b> Anyone can type a name, so check that these are by one person.</b>}
        </p>
      )}
      {overruled && (
        <Problem>{`${whoGave(overruled)} labelled ${overruled.whole ? "this writer" : nameOfPosts([named])} ${wordFor(overruled.label)} ${ago(overruled.at)}.`}</Problem>
      )}
      <div class="row">
        {/* Another button, so that Enter does not press it. */}
        {overruled && <Button onClick={() => confirm(named)}>Overrule</Button>}
        {!overruled && (
          <Button
            autofocus
            tone={toneOf(label)}
            keys="↵"
            aria-disabled={!posts.value}
            onClick={() => posts.value && confirm(named)}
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
