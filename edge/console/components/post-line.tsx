import type { JSX } from "preact";
import type { QueueItem } from "../../http/schemas/posts.ts";
import { linkTo } from "../state/address.ts";
import { ownBlog } from "../state/reach.ts";
import type { ListedPost } from "../state/tab-labels.ts";
import { newerLabel } from "../state/tab-labels.ts";
import { ago, dateAndTime, excerpt, hostName, wordFor } from "../words.ts";
import { toneOf, VerdictBadge } from "./controls.tsx";

/** What the Worker knows a listed post by. */
export const referenceOf = ({ decision, key, cursor }: QueueItem): string => (cursor === decision ? decision : key);

/** Only a moderator's label is called one. */
function LabelBadge({ item }: { item: ListedPost }): JSX.Element | null {
  const newer = newerLabel(item);
  const label = newer ?? item.label;
  if (!label) return null;
  if (!newer && item.unconfirmed)
    return <span class="badge outline claim">a site says {wordFor(label)}, unconfirmed</span>;
  const isModerators = newer ? !ownBlog.value : item.source === "moderator";
  return (
    <span
      class={`badge outline ${toneOf(label)}`}
    >{`${isModerators ? "labelled" : "the site says"} ${wordFor(label)}`}</span>
  );
}

export function Sender({ item: { post, hostId } }: { item: Pick<QueueItem, "post" | "hostId"> }): JSX.Element {
  const sender = [post?.author ?? post?.authorId, post?.blog].filter(Boolean).join(" on ");
  return <bdi>{!post && hostId !== undefined ? `id ${hostId}` : sender}</bdi>;
}

/** What tells a post from its near-copies. */
export function Differences({ item }: { item: QueueItem }): JSX.Element {
  const { at, promotes } = item;
  return (
    <>
      <Sender item={item} />
      {promotes && <bdi class="promotes">{`promotes ${promotes.map(hostName).join(", ") || "nothing"}`}</bdi>}
      <time dateTime={at}>{dateAndTime(at)}</time>
    </>
  );
}

/** A post in two lines. */
export function PostLine({
  item,
  isCompared,
  children,
}: {
  item: ListedPost;
  /** It stands among its near-copies. */
  isCompared?: boolean;
  children?: preact.ComponentChildren;
}): JSX.Element {
  const { post, verdict, at } = item;
  return (
    <>
      <span class="excerpt" dir="auto">
        {excerpt(post, 140)}
      </span>
      <span class="facts">
        {children}
        {verdict && <VerdictBadge verdict={verdict} />}
        {item.picked === "reported" && <span class="badge outline review">reported</span>}
        <LabelBadge item={item} />
        {isCompared ? (
          <Differences item={item} />
        ) : (
          <>
            <Sender item={item} />
            <span>{ago(at)}</span>
          </>
        )}
      </span>
    </>
  );
}

export function PostLinks({ items }: { items: QueueItem[] }): JSX.Element {
  return (
    <ul class="rows">
      {items.map((item) => (
        <li key={item.cursor}>
          <a href={linkTo("inbox", { view: "all", post: referenceOf(item) })}>
            <PostLine item={item} />
          </a>
        </li>
      ))}
    </ul>
  );
}
