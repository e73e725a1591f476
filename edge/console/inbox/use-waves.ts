import { useMemo, useRef } from "preact/hooks";
import type { Query } from "../state/api.ts";
import { counts, useAgreeingCounts } from "../state/counts.ts";
import { wideChanges } from "../state/saving.ts";
import { useShared } from "../state/shared-value.ts";
import type { ListedPost } from "../state/tab-labels.ts";
import { newerLabel, tabLabels } from "../state/tab-labels.ts";
import type { Pages } from "../state/use-pages.ts";
import { usePages } from "../state/use-pages.ts";
import type { ListName } from "./lists.ts";
import { LISTS, loadPosts } from "./lists.ts";
import { wavesOf } from "./waves.ts";

/** A waiting list is loaded whole, up to this many posts, so that each wave is whole. */
const MAX_WAITING = 20_000;

export interface Waves {
  pages: Pages<ListedPost>;
  /** Without the posts that have been labelled out of the list. */
  waves: ListedPost[][];
  /** A waiting list takes in new posts by itself. In another they would push the open one down, so it only says so. */
  hasNewer: boolean;
}

export function useWaves(query: Query): Waves {
  const view = query.view as ListName;
  const { waits } = LISTS[view];
  const pages = usePages(
    JSON.stringify(query),
    (after) => loadPosts(query, after),
    ({ cursor }) => cursor,
    useShared(wideChanges),
    waits ? MAX_WAITING : 0,
  );
  const labels = useShared(tabLabels);
  const all = useMemo(() => wavesOf(pages.value?.rows ?? []), [pages.value]);
  const waves = useMemo(
    () => (waits ? all.map((wave) => wave.filter((item) => !newerLabel(item))).filter((wave) => wave.length > 0) : all),
    [all, labels],
  );
  const isPlain = Object.keys(query).length === 1;
  const isWhole = waits && isPlain && pages.value && !pages.value.next;
  useAgreeingCounts(pages.value, isWhole ? { [view]: waves.flat().length } : undefined, pages.reload);

  const count = useShared(counts)[view];
  const newest = pages.value?.rows[0];
  const loaded = useRef({ newest, count });
  if (loaded.current.newest !== newest || loaded.current.count === undefined) loaded.current = { newest, count };
  return { pages, waves, hasNewer: !waits && isPlain && Boolean(pages.value) && count !== loaded.current.count };
}
