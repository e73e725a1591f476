// A ring is one text, host or contact that many new writers share in a short time. Each isolate counts in memory: its
// own posts at once, and other isolates' from the log, along with each refresh of its rules.
import { DAY } from "../../../shared/base/time.ts";
import { idAt } from "../../store/decision-id.ts";
import type { Sighting } from "../../store/search-terms.ts";
import { sightingIn } from "../../store/search-terms.ts";
import type { Store } from "../../store/store.ts";
import { Refresher } from "../refresher.ts";

const WINDOW = DAY;
/** A post that follows this many new writers is held. */
const MIN_NEW_WRITERS = 6;
/** What regular writers share too is in the news. */
const NEW_PER_REGULAR = 3;
/** Bounds on memory: about 5 MB. */
const MAX_TIES = 10_000;
const MAX_PEOPLE = 24;
/** Of the log's latest posts. A quiet host's reach far back, and a busy host's isolates live long. */
const READ = { atFirst: 100, later: 2000 };
/** In milliseconds. A post is logged a moment after the time in its id. */
const LATE_WRITE = 3000;

interface Seen {
  /** The latest, each once. */
  people: { person: string; isNew: boolean; at: number }[];
  /** When another isolate last found it to be a ring. */
  foundAt?: number;
}

export class RingCounters {
  /** The least lately seen first. */
  private readonly ties = new Map<string, Seen>();
  private readThrough: number | undefined;
  private erasedAt: number | null = null;
  readonly refresher: Refresher;

  constructor(now: () => number) {
    this.refresher = new Refresher("the latest posts", async (store) => {
      const [from, startedAt] = [this.readThrough, now()];
      const read = (after: number | undefined): ReturnType<Store["latestTies"]> =>
        store.latestTies(idAt(after ?? startedAt - WINDOW), from ? READ.later : READ.atFirst);
      let [erasedAt, posts] = await Promise.all([store.lastErasure(), read(from)]);
      if (from && erasedAt !== this.erasedAt) {
        posts = await read(undefined);
        this.ties.clear();
      }
      this.erasedAt = erasedAt;
      for (const { at, terms } of posts) this.add(sightingIn(terms), at);
      this.readThrough = startedAt - LATE_WRITE;
    });
  }

  /** Adding a post again changes nothing. */
  add({ shared, person, isNew, ring }: Sighting, at: number): void {
    if (!person) return;
    for (const hash of shared) {
      const { people = [], foundAt } = this.ties.get(hash) ?? {};
      const others = people.filter((one) => one.person !== person).slice(1 - MAX_PEOPLE);
      this.ties.delete(hash);
      this.ties.set(hash, { people: [...others, { person, isNew, at }], foundAt: hash === ring ? at : foundAt });
      if (this.ties.size > MAX_TIES) this.ties.delete(this.ties.keys().next().value as string);
    }
  }

  isRing(hash: string, now: number): boolean {
    const { people = [], foundAt = -Infinity } = this.ties.get(hash) ?? {};
    const lately = people.filter(({ at }) => at > now - WINDOW);
    const newcomers = lately.filter(({ isNew }) => isNew).length;
    const areMany = newcomers >= MIN_NEW_WRITERS || (foundAt > now - WINDOW && newcomers > 0);
    return areMany && newcomers >= NEW_PER_REGULAR * (lately.length - newcomers);
  }
}
