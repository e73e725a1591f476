import { useEffect, useRef, useState } from "preact/hooks";
import { attempt } from "./notices.ts";
import type { Loaded } from "./use-loaded.ts";
import { useLoaded } from "./use-loaded.ts";

export interface PageOfRows<T> {
  rows: T[];
  next?: string;
  skimmed?: boolean;
}

export interface Pages<T> extends Loaded<PageOfRows<T>> {
  isBusy: boolean;
  more(): void;
}

/** A row that comes twice is kept once. */
function joined<T>(before: PageOfRows<T>, { rows, next }: PageOfRows<T>, idOf: (row: T) => string): PageOfRows<T> {
  const known = new Set(before.rows.map(idOf));
  return { rows: [...before.rows, ...rows.filter((row) => !known.has(idOf(row)))], next };
}

/** A search reads a stretch of the log at a time, and goes on by itself this far while it has found little. Skimmed pages do not count. */
const SEARCH_PAGES = 5;

export async function enoughRows<T>(
  load: (after?: string) => Promise<PageOfRows<T>>,
  after: string | undefined,
  enough: number,
): Promise<PageOfRows<T>> {
  const rows: T[] = [];
  for (let [next, left] = [after, SEARCH_PAGES]; ; ) {
    const page = await load(next);
    rows.push(...page.rows);
    next = page.next;
    if (!next || rows.length >= enough || (!page.skimmed && --left === 0)) return { rows, next };
  }
}

/** A list that is loaded a page at a time, and by itself up to `unasked` rows. Loading it again keeps its length. */
export function usePages<T>(
  name: string,
  load: (after?: string) => Promise<PageOfRows<T>>,
  idOf: (row: T) => string,
  version = 0,
  unasked = 0,
): Pages<T> {
  const loadedPages = useRef({ name, count: 1 });
  if (loadedPages.current.name !== name) loadedPages.current = { name, count: 1 };
  const pages = loadedPages.current;
  const first = useLoaded(
    name,
    async () => {
      let all = await load();
      for (let page = 1; all.next && page < pages.count; page++) all = joined(all, await load(all.next), idOf);
      return all;
    },
    version,
  );
  const [longer, setLonger] = useState<PageOfRows<T> & { first: PageOfRows<T> | undefined }>();
  const [extended, setExtended] = useState<PageOfRows<T>>();
  const value = longer && longer.first === first.value ? longer : first.value;
  const isBusy = value !== undefined && extended === value;
  const more = (): void => {
    if (!value?.next || isBusy) return;
    setExtended(value);
    pages.count++;
    attempt(async () => setLonger({ ...joined(value, await load(value.next), idOf), first: first.value })).then(() =>
      setExtended((other) => (other === value ? undefined : other)),
    );
  };
  useEffect(() => void (value && value.rows.length < unasked && more()), [value]);
  return { ...first, value, isBusy, more };
}
