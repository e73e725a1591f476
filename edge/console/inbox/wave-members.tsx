import type { JSX } from "preact";
import type { QueueItem } from "../../http/schemas/posts.ts";
import { Differences, referenceOf } from "../components/post-line.tsx";
import { linkTo } from "../state/address.ts";
import type { Query } from "../state/api.ts";
import { plural } from "../words.ts";

const MAX_LISTED = 200;

/** The open post's near-copies, each of which can be opened. */
export function WaveMembers({ wave, open, query }: { wave: QueueItem[]; open: QueueItem; query: Query }): JSX.Element {
  const start = Math.max(0, wave.indexOf(open) - MAX_LISTED / 2);
  return (
    <>
      {wave.length > 1 && (
        <>
          <h3 class="minor">{`One of ${plural(wave.length, "near-copy", "near-copies")}`}</h3>
          <ul class="rows members" aria-label="Near-copies">
            {wave.slice(start, start + MAX_LISTED).map((item) => (
              <li key={item.cursor} class={item === open ? "current" : undefined}>
                <a
                  class="facts"
                  href={linkTo("inbox", { ...query, post: referenceOf(item) })}
                  aria-current={item === open || undefined}
                >
                  <Differences item={item} />
                </a>
              </li>
            ))}
          </ul>
        </>
      )}
      {open.likeness && !query.like && (
        <p class="hint">
          <a href={linkTo("inbox", { view: "all", like: open.likeness })}>Find its near-copies in the whole log</a>
        </p>
      )}
    </>
  );
}
