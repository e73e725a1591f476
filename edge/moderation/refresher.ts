import type { Store } from "../store/store.ts";
import type { Defer } from "./defer.ts";

/** In milliseconds. From the first age a copy is reloaded in the background, and from the second a request waits for it. */
const REFRESH_AGE = 20_000;
const MAX_AGE = 50_000;
const MAX_WAIT = 150;

export function endsInTime(work: Promise<unknown>, most: number = MAX_WAIT): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(false), most);
    work.then(() => resolve(true), reject).finally(() => clearTimeout(timer));
  });
}

/** Keeps an isolate's copy of something under a minute old. When the store is slow or down, the last copy stands and requests stop waiting. */
export class Refresher {
  private readonly what: string;
  private readonly load: (store: Store) => Promise<void>;
  private loadedAt = -Infinity;
  private triedAt = -Infinity;
  private troubled = false;

  constructor(what: string, load: (store: Store) => Promise<void>) {
    this.what = what;
    this.load = load;
  }

  get hasLoaded(): boolean {
    return this.loadedAt > -Infinity;
  }

  /** True if the copy was fresh, so that this request has done no work for it. */
  async ensure(store: Store, defer: Defer): Promise<boolean> {
    const now = Date.now();
    const mustWait = now - this.loadedAt > MAX_AGE && !this.troubled;
    if (!mustWait && now - this.triedAt <= REFRESH_AGE) return true;
    // Workers cannot share a pending query between requests, so each request that waits makes its own.
    const loading = this.reload(store).catch((error) => {
      this.troubled = true;
      console.error(`could not load ${this.what}`, error);
    });
    defer(() => loading);
    if (mustWait && !(await endsInTime(loading))) this.troubled = true;
    return false;
  }

  async reload(store: Store): Promise<void> {
    const startedAt = Date.now();
    this.triedAt = startedAt;
    await this.load(store);
    this.loadedAt = Math.max(this.loadedAt, startedAt);
    this.troubled = false;
  }
}
