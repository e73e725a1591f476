import type { ModerationStore } from "../store/store.ts";
import type { Defer } from "./defer.ts";
import { RuleSet } from "./rule-set.ts";

/** In milliseconds. From the first age rules are reloaded in the background, and from the second a request waits for them. */
const REFRESH_AGE = 20_000;
const MAX_AGE = 50_000;
const MAX_WAIT = 150;

/** An isolate's copy of the rules. When the store is slow or down, the last copy stands and requests stop waiting for it. */
export class RuleCache {
  private rules = new RuleSet([]);
  private loadedAt = -Infinity;
  private triedAt = -Infinity;
  private troubled = false;

  async get(store: ModerationStore | undefined, defer: Defer): Promise<RuleSet> {
    const now = Date.now();
    const mustWait = now - this.loadedAt > MAX_AGE && !this.troubled;
    if (!store || !(mustWait || now - this.triedAt > REFRESH_AGE)) return this.rules;
    // Workers cannot share a pending query between requests, so each request that waits makes its own.
    const loading = this.reload(store).catch((error) => {
      this.troubled = true;
      console.error("could not load the rules", error);
    });
    defer(() => loading);
    if (
      mustWait &&
      (await Promise.race([loading, new Promise((resolve) => setTimeout(() => resolve("late"), MAX_WAIT))]))
    ) {
      this.troubled = true;
    }
    return this.rules;
  }

  async reload(store: ModerationStore): Promise<void> {
    const startedAt = Date.now();
    this.triedAt = startedAt;
    const rules = await store.listRules();
    if (startedAt < this.loadedAt) return;
    this.rules = new RuleSet(rules);
    this.loadedAt = startedAt;
    this.troubled = false;
  }
}
