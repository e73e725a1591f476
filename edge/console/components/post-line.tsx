import type { JSX } from "preact";
import type { Label } from "../../../shared/post/post.ts";
import type { QueueItem } from "../../http/schemas/posts.ts";
import { linkTo } from "../state/address.ts";
import { ago, excerpt } from "../words.ts";
import { LabelBadge, VerdictBadge } from "./controls.tsx";

/** What the Worker knows a listed post by. */
export const referenceOf = ({ decision, key, cursor }: QueueItem): string => (cursor === decision ? decision : key);

/** A post in two lines. */
export function PostLine({
  item,
  label = item.label,
  children,
}: {
  item: QueueItem;
  label?: Label;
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
        {label && <LabelBadge label={label} />}
        <bdi>{[post?.author ?? post?.authorId, post?.blog].filter(Boolean).join(" on ")}</bdi>
        {!post && item.hostId !== undefined && <bdi>id {item.hostId}</bdi>}
        <span>{ago(at)}</span>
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
