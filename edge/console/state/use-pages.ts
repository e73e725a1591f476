import { useState } from "preact/hooks";
import { attempt } from "./notices.ts";
import type { Loaded } from "./use-loaded.ts";
import { useLoaded } from "./use-loaded.ts";

export interface PageOfRows<T> {
  rows: T[];
  next?: string;
}

export interface Pages<T> extends Loaded<PageOfRows<T>> {
  isBusy: boolean;
  more(): void;
}

/** A list that is loaded a page at a time. A row that comes twice is kept once. */
export function usePages<T>(
  name: string,
  load: (after?: string) => Promise<PageOfRows<T>>,
  idOf: (row: T) => string,
  version = 0,
): Pages<T> {
  const first = useLoaded(name, () => load(), version);
  const [longer, setLonger] = useState<PageOfRows<T> & { first: PageOfRows<T> }>();
  const [isBusy, setBusy] = useState(false);
  const value = longer && longer.first === first.value ? longer : first.value;
  const more = (): void => {
    if (!value?.next || isBusy) return;
    setBusy(true);
    attempt(async () => {
      const { rows, next } = await load(value.next);
      const known = new Set(value.rows.map(idOf));
      setLonger({
        first: first.value as PageOfRows<T>,
        rows: [...value.rows, ...rows.filter((row) => !known.has(idOf(row)))],
        next,
      });
    }).then(() => setBusy(false));
  };
  return { ...first, value, isBusy, more };
}
