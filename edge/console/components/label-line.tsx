import type { JSX } from "preact";
import { isUnconfirmed } from "../../../shared/post/history.ts";
import type { ShownAction, ShownLabel } from "../../http/schemas/posts.ts";
import { linkTo } from "../state/address.ts";
import { ownBlog } from "../state/reach.ts";
import { ago, dateAndTime, excerpt, plural, whoGave, wordFor } from "../words.ts";
import { UndoButton } from "./undo-button.tsx";

/** Who gave a label and when, with the way to take it back or to give it again. Of an action, also what it touched. */
export function LabelLine({ given }: { given: ShownLabel & Partial<ShownAction> }): JSX.Element {
  const { at, label, via, whole, undone, undoneBy, posts = 1, key, post } = given;
  const isForWriter = whole || via === "writer";
  const what = isForWriter
    ? `${given.writers ? `${given.writers} whole writers` : "a whole writer"}${posts > 1 ? ` (${plural(posts, "post")})` : ""}`
    : posts > 1
      ? plural(posts, "post")
      : key
        ? "a post"
        : "this";
  const verb = isUnconfirmed({ via }) ? "reported" : "labelled";
  return (
    <li class={undone ? "undone" : undefined}>
      <div>
        <span>
          <b>{whoGave(given)}</b> {verb} {what} <b>{wordFor(label)}</b>{" "}
          <time dateTime={at} title={dateAndTime(at)}>
            {ago(at)}
          </time>
          {undone && `. ${undoneBy ?? "A moderator"} undid that ${ago(undone)}.`}
        </span>
        {key && (
          <a class="excerpt" dir="auto" href={linkTo("inbox", { view: "all", post: key })}>
            {excerpt(post, 140)}
          </a>
        )}
      </div>
      {(ownBlog.value === undefined || (given.source === "site" && given.by)) && <UndoButton given={given} />}
    </li>
  );
}
