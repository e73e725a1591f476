import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Label } from "../../../shared/post/post.ts";
import type { QueueItem } from "../../http/schemas/posts.ts";
import { Button, More, Pending } from "../components/controls.tsx";
import { referenceOf } from "../components/post-line.tsx";
import type { PageProps } from "../pages/page.ts";
import { linkTo } from "../state/address.ts";
import type { Query } from "../state/api.ts";
import { refreshCounts } from "../state/counts.ts";
import { labelPosts, labelWriter } from "../state/labelling.ts";
import { tell } from "../state/notices.ts";
import { ownBlog } from "../state/reach.ts";
import { undoLast } from "../state/undoing.ts";
import { plural, WRITER_NOUNS } from "../words.ts";
import { ConfirmPosts } from "./confirm-posts.tsx";
import { ConfirmWriter } from "./confirm-writer.tsx";
import type { ListName } from "./lists.ts";
import { LISTS } from "./lists.ts";
import { PostCard, usePost } from "./post-card.tsx";
import { SearchBar } from "./search-bar.tsx";
import { useKeys } from "./use-keys.ts";
import { useOpenReference } from "./use-open-reference.ts";
import { useWaves } from "./use-waves.ts";
import { WaveList } from "./wave-list.tsx";
import { WaveMembers } from "./wave-members.tsx";
import { standingApart } from "./waves.ts";

/** With no `items`, it is about the open post's writer. */
interface Question {
  label: Label;
  open: QueueItem | undefined;
  items?: QueueItem[];
  apart?: QueueItem[];
}

/** Rows that are drawn past the open one, and that "Show more" adds. */
const ROWS = 250;

function Desk({ query, post }: { query: Query; post: string | undefined }): JSX.Element {
  const { pages, waves, hasNewer } = useWaves(query);
  const { reference, show } = useOpenReference(query, post, waves[0]?.[0]);
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const [question, setQuestion] = useState<Question>();
  const [rows, setRows] = useState(ROWS);
  const current = waves.findIndex((wave) => wave.some((item) => referenceOf(item) === reference));
  const listed = waves[current]?.find((item) => referenceOf(item) === reference);
  // A colleague's label takes the open post out of the list. It keeps its place, and that label still counts as unseen.
  const lastListed = useRef<{ item: QueueItem; place: number }>(undefined);
  if (listed) lastListed.current = { item: listed, place: current };
  const left =
    !listed && lastListed.current && referenceOf(lastListed.current.item) === reference
      ? lastListed.current
      : undefined;
  const loaded = usePost(reference, left !== undefined);
  const open = listed ?? left?.item ?? loaded.value?.item;
  const card = useRef<HTMLElement>(null);
  const { waits, about } = LISTS[query.view as ListName];
  const drawn = waits ? waves.slice(0, Math.max(rows, current + ROWS / 2)) : waves;
  const ticked = waves
    .map((wave) => wave.filter(({ cursor }) => selected.has(cursor)))
    .filter((wave) => wave.length > 0);
  const chosen = ticked.flat();
  const isSearch = Object.keys(query).length > 1;
  const isQueue = query.view === "held" || query.view === "sample";

  /** Opens the next post if the open one is among those labelled, and gives the view that Undo returns to. */
  const moveOn = (labelled: QueueItem[]): Query => {
    const keys = new Set(labelled.map(({ key }) => key));
    const from = left?.place ?? Math.max(0, current);
    const after = waves.slice(from).flat();
    // In a list that keeps its labelled posts, the last stays open.
    const next = (waits ? [...after, ...waves.slice(0, from).reverse().flat()] : after).find(
      ({ key }) => !keys.has(key),
    );
    const isOpenLabelled = open && keys.has(open.key);
    if (isOpenLabelled && (waits || (listed && next))) show(next);
    setSelected(new Set());
    setQuestion(undefined);
    return { ...query, post: isOpenLabelled || !labelled[0] ? reference : referenceOf(labelled[0]) };
  };
  const give = (items: QueueItem[], label: Label): void =>
    labelPosts(items, label, { fromQueue: isQueue && items.every((item) => item.picked), back: moveOn(items) });
  const giveWhole = (named: QueueItem, label: Label): void => {
    const theirs = waits ? waves.flat().filter(({ writer }) => writer?.key === named.writer?.key) : [];
    labelWriter(named, label, { fromQueue: isQueue && named.key === listed?.key, back: moveOn(theirs) }, theirs);
  };
  const label = (given: Label) => (): void => {
    const groups = chosen.length > 0 ? ticked : [waves[current] ?? (open ? [open] : [])];
    const items = groups.flat();
    if (items.length === 0)
      tell({
        text: pages.value && !reference ? "No post is open." : "The post has not loaded yet, so nothing was labelled.",
      });
    // Only the post on the card is labelled unasked. A tick may be far off the screen, and a phone may hide the card.
    else if (items.length === 1 && items[0] === open && card.current?.offsetParent) give(items, given);
    else
      setQuestion({
        label: given,
        items,
        open: chosen.length > 0 ? undefined : open,
        apart: groups.flatMap((wave) => standingApart(wave, given, open)),
      });
  };
  const labelWhole = (given: Label) => (): void => {
    if (ownBlog.value) tell({ text: "Only the host's moderators can judge a whole writer." });
    else if (open?.writer) setQuestion({ label: given, open });
    else
      tell({
        text: open ? "This post names no one writer, so there is nobody to judge as a whole." : "No post is open.",
      });
  };
  const toggle = (wave: QueueItem[] = []): void => {
    const cursors = new Set(selected);
    for (const { cursor } of wave) selected.has(wave[0].cursor) ? cursors.delete(cursor) : cursors.add(cursor);
    setSelected(cursors);
  };
  const move = (step: number) => (): void => {
    const [next] = waves[left ? left.place + Math.min(0, step) : current + step] ?? [];
    if (next) show(next, true);
  };
  useKeys({
    ...{ s: label("spam"), h: label("ham"), S: labelWhole("spam"), H: labelWhole("ham"), u: undoLast },
    ...{ j: move(1), k: move(-1), x: () => toggle(waves[current]) },
    "/": () => document.querySelector<HTMLElement>("[type=search]")?.focus(),
  });

  const count = chosen.length || (waves[current]?.length ?? 1);
  const buttons = (
    <>
      <Button tone="spam" keys="S" onClick={label("spam")}>
        {count > 1 ? `Spam (${count})` : "Spam"}
      </Button>
      <Button tone="allow" keys="H" onClick={label("ham")}>
        {count > 1 ? `Not spam (${count})` : "Not spam"}
      </Button>
    </>
  );
  const close = (): void => setQuestion(undefined);
  return (
    <div class="desk">
      <section class="card list" aria-label="The list">
        <div class="row bar">
          {chosen.length > 0 ? buttons : <span class="hint">{about}</span>}
          {waves.length > 0 && (
            <Button
              onClick={() => setSelected(new Set(chosen.length > 0 ? [] : drawn.flat().map(({ cursor }) => cursor)))}
            >
              {chosen.length > 0 ? `Unselect ${plural(chosen.length, "post")}` : "Select all"}
            </Button>
          )}
        </div>
        <Pending of={pages} />
        {hasNewer && (
          <p>
            <Button onClick={pages.reload}>Show newer posts</Button>
          </p>
        )}
        {pages.value && waves.length === 0 && (
          <p class="empty">{pages.value.next ? "Nothing so far." : isSearch ? "No post matches." : "Nothing here."}</p>
        )}
        <WaveList waves={drawn} {...{ query, current, selected, toggle }} />
        {drawn.length < waves.length ? (
          <p>
            <Button onClick={() => setRows(drawn.length + ROWS)}>Show more</Button>
          </p>
        ) : (
          <More of={pages} name={isSearch ? "Search further" : "Show more"} />
        )}
      </section>
      {reference && (
        <section class="card open" ref={card} aria-label="The open post">
          <div class="row bar">
            <a class="button back" href={linkTo("inbox", query)}>
              List
            </a>
            {chosen.length === 0 && open && buttons}
            {open?.writer && !ownBlog.value && (
              <Button
                keys="⇧S"
                onClick={labelWhole("spam")}
              >{`Whole ${WRITER_NOUNS[open.writer.kind]} is spam`}</Button>
            )}
            {open?.writer && !ownBlog.value && (
              <Button keys="⇧H" onClick={labelWhole("ham")}>
                …is not
              </Button>
            )}
            <Button keys="J" onClick={move(1)}>
              Next
            </Button>
            <Button keys="U" onClick={undoLast}>
              Undo
            </Button>
          </div>
          <PostCard listed={listed} open={loaded}>
            {open && <WaveMembers wave={waves[current] ?? []} open={open} query={query} />}
          </PostCard>
        </section>
      )}
      {question?.items && (
        <ConfirmPosts
          {...question}
          items={question.items}
          confirm={(items) => give(items, question.label)}
          close={close}
        />
      )}
      {question?.open && !question.items && (
        <ConfirmWriter
          item={question.open}
          label={question.label}
          close={close}
          confirm={(named) => giveWhole(named, question.label)}
        />
      )}
    </div>
  );
}

export function InboxPage({ query: { post, view = "held", ...criteria } }: PageProps): JSX.Element {
  const query = { view: Object.hasOwn(LISTS, view) ? view : "held", ...criteria };
  const name = JSON.stringify(query);
  useEffect(() => void refreshCounts(), [query.view]);
  return (
    <div class={post ? "inbox has-post" : "inbox"}>
      <SearchBar key={`search ${name}`} query={query} />
      <Desk key={name} query={query} post={post} />
      <p class="hint keys">
        {`S spam · H not spam${ownBlog.value ? "" : " · with Shift, the whole writer"} · J next · K back · X select · U undo · / search`}
      </p>
    </div>
  );
}
