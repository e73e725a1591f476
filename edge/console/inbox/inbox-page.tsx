import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Label } from "../../../shared/post/post.ts";
import type { QueueItem } from "../../http/schemas/posts.ts";
import { Button, More, Pending } from "../components/controls.tsx";
import { referenceOf } from "../components/post-line.tsx";
import type { PageProps } from "../pages/page.ts";
import { goTo, linkTo } from "../state/address.ts";
import type { Query } from "../state/api.ts";
import {
  freshLabels,
  labelPosts,
  labelWriter,
  refreshCounts,
  undoLast,
  unsaved,
  wideChanges,
} from "../state/labelling.ts";
import { tell } from "../state/notices.ts";
import { ownBlog } from "../state/reach.ts";
import { useShared } from "../state/shared-value.ts";
import type { Pages } from "../state/use-pages.ts";
import { usePages } from "../state/use-pages.ts";
import { plural, WRITER_NOUNS } from "../words.ts";
import { ConfirmPosts, ConfirmWriter } from "./confirmations.tsx";
import type { ListName } from "./lists.ts";
import { LISTS, loadPosts } from "./lists.ts";
import { PostCard, usePost } from "./post-card.tsx";
import { SearchBar } from "./search-bar.tsx";
import { useKeys } from "./use-keys.ts";
import { WaveList } from "./wave-list.tsx";
import { wavesOf } from "./waves.ts";

/** With no `items`, it is about the open post's writer. */
interface Question {
  label: Label;
  open: QueueItem | undefined;
  items?: QueueItem[];
}

/** The list's waves, without the posts that have been labelled out of it. */
function useWaves(query: Query): { pages: Pages<QueueItem>; waves: QueueItem[][] } {
  const load = async (after?: string): ReturnType<typeof loadPosts> => {
    const page = await loadPosts(query, after);
    if (!after && unsaved.value === 0) freshLabels.set(new Map());
    return page;
  };
  const pages = usePages(JSON.stringify(query), load, ({ cursor }) => cursor, useShared(wideChanges));
  const labels = useShared(freshLabels);
  const all = useMemo(() => wavesOf(pages.value?.rows ?? []), [pages.value]);
  const { waits } = LISTS[query.view as ListName];
  return {
    pages,
    waves: waits
      ? all.map((wave) => wave.filter(({ key }) => !labels.has(key))).filter((wave) => wave.length > 0)
      : all,
  };
}

function Desk({
  overview,
  query,
  post,
}: Pick<PageProps, "overview"> & { query: Query; post: string | undefined }): JSX.Element {
  const { pages, waves } = useWaves(query);
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const [question, setQuestion] = useState<Question>();
  const current = post
    ? waves.findIndex((wave) => wave.some((item) => referenceOf(item) === post))
    : waves.length > 0
      ? 0
      : -1;
  const listed = waves[current]?.find((item) => !post || referenceOf(item) === post);
  const loaded = usePost(listed ? referenceOf(listed) : post, overview);
  const open = listed ?? loaded.value?.item;
  const chosen = waves.flat().filter(({ cursor }) => selected.has(cursor));
  const { waits, about } = LISTS[query.view as ListName];
  const isSearch = Object.keys(query).length > 1;
  const fromQueue = query.view === "held" || query.view === "sample";

  const show = (wave: QueueItem[] | undefined): void =>
    goTo("inbox", { ...query, post: wave && referenceOf(wave[0]) }, { replace: true });
  const give = (items: QueueItem[], label: Label): void => {
    const isLeft = ({ key }: QueueItem): boolean => !items.some((item) => item.key === key);
    const rest = [...waves.slice(Math.max(0, current)), ...waves.slice(0, Math.max(0, current)).reverse()].map((wave) =>
      wave.filter(isLeft),
    );
    // A waiting list's first row opens by itself, and in any other list the last stays open.
    if (listed && !isLeft(listed) && (waits ? post : current + 1 < waves.length))
      show(rest.find((wave) => wave.length > 0));
    labelPosts(items, label, fromQueue && items.every((item) => item.picked));
    setSelected(new Set());
    setQuestion(undefined);
  };
  const giveWhole = (item: QueueItem, label: Label): void => {
    const isTheirs = ({ writer }: QueueItem): boolean => writer?.key === item.writer?.key;
    labelWriter(
      item,
      label,
      fromQueue,
      waits
        ? waves
            .flat()
            .filter(isTheirs)
            .map(({ key }) => key)
        : [],
    );
    if (post && waits)
      show(
        waves
          .slice(current)
          .map((wave) => wave.filter((other) => !isTheirs(other)))
          .find((wave) => wave.length > 0),
      );
    setQuestion(undefined);
  };
  const label = (given: Label) => (): void => {
    const items = chosen.length > 0 ? chosen : (waves[current] ?? (open ? [open] : []));
    if (items.length > 1) setQuestion({ label: given, items, open: chosen.length > 0 ? undefined : open });
    else if (items.length === 1) give(items, given);
    else tell({ text: pages.value ? "No post is open." : "The list has not loaded yet, so nothing was labelled." });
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
  const move = (step: number) => (): void => waves[current + step] && show(waves[current + step]);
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
              onClick={() => setSelected(new Set(chosen.length > 0 ? [] : waves.flat().map(({ cursor }) => cursor)))}
            >
              {chosen.length > 0 ? `Unselect ${plural(chosen.length, "post")}` : "Select all"}
            </Button>
          )}
        </div>
        <Pending of={pages} />
        {pages.value && waves.length === 0 && (
          <p class="empty">{pages.value.next ? "Nothing so far." : isSearch ? "No post matches." : "Nothing here."}</p>
        )}
        <WaveList {...{ waves, query, current, selected, toggle }} />
        <More of={pages} name={isSearch ? "Search further" : "Show more"} />
      </section>
      {(open || post) && (
        <section class="card open" aria-label="The open post">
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
          <PostCard listed={listed} open={loaded} />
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
          confirm={() => giveWhole(question.open as QueueItem, question.label)}
        />
      )}
    </div>
  );
}

export function InboxPage({ overview, query: { post, view = "held", ...criteria } }: PageProps): JSX.Element {
  const query = { view: Object.hasOwn(LISTS, view) ? view : "held", ...criteria };
  const name = JSON.stringify(query);
  useEffect(refreshCounts, [query.view]);
  return (
    <div class={post ? "inbox has-post" : "inbox"}>
      <SearchBar key={`search ${name}`} query={query} />
      <Desk key={name} overview={overview} query={query} post={post} />
      <p class="hint keys">
        {`S spam · H not spam${ownBlog.value ? "" : " · with Shift, the whole writer"} · J next · K back · X select · U undo · / search`}
      </p>
    </div>
  );
}
