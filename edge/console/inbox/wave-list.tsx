import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { QueueItem } from "../../http/schemas/posts.ts";
import { PostLine, referenceOf } from "../components/post-line.tsx";
import { linkTo } from "../state/address.ts";
import type { Query } from "../state/api.ts";
import { newerLabel } from "../state/tab-labels.ts";
import { excerpt, plural } from "../words.ts";
import { useTodaysVerdicts } from "./use-todays-verdicts.ts";

/** How many rows, from a little before the open one, are scored again. */
const RESCORED = 24;

interface WaveListProps {
  waves: QueueItem[][];
  query: Query;
  current: number;
  selected: ReadonlySet<string>;
  toggle(wave: QueueItem[]): void;
}

export function WaveList({ waves, query, current, selected, toggle }: WaveListProps): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  const from = Math.max(0, Math.floor(current / 8) * 8 - 8);
  const today = useTodaysVerdicts(waves.slice(from, from + RESCORED).flatMap(([first]) => (first.label ? [] : first)));
  useEffect(() => {
    if (current >= 0) list.current?.children[current]?.scrollIntoView({ block: "nearest" });
  }, [current]);
  return (
    <ul class="rows" ref={list} aria-label="Posts">
      {waves.map((wave, i) => {
        const [first] = wave;
        const now = first.verdict === "review" && !newerLabel(first) ? today[first.decision ?? ""] : undefined;
        return (
          <li key={first.cursor} class={i === current ? "current" : undefined}>
            <label>
              <input
                type="checkbox"
                aria-label={`Select ${excerpt(first.post, 40)}`}
                checked={selected.has(first.cursor)}
                onChange={() => toggle(wave)}
              />
            </label>
            <a href={linkTo("inbox", { ...query, post: referenceOf(first) })} aria-current={i === current || undefined}>
              <PostLine item={first}>
                {wave.length > 1 && (
                  <span class="badge primary">{plural(wave.length, "near-copy", "near-copies")}</span>
                )}
                {now && now !== "review" && wave.length === 1 && (
                  <span class={`badge outline ${now}`}>
                    {now === "spam" ? "would now be blocked" : "would now be allowed"}
                  </span>
                )}
              </PostLine>
            </a>
          </li>
        );
      })}
    </ul>
  );
}
