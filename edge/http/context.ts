import type { Context } from "hono";
import type { Filter, Moderation } from "../moderation/moderation.ts";
import type { KeyName, WEBHOOK_SECRET } from "../settings/keys.ts";
import { d1Store } from "../store/d1/d1-store.ts";
import type { Store } from "../store/store.ts";

export interface Bindings extends Partial<Record<KeyName | typeof WEBHOOK_SECRET, string>> {
  /** Without it the Worker scores, and remembers nothing. */
  DB?: D1Database;
}

export interface AppEnv {
  Bindings: Bindings;
  /** Whose key it is, unless it is the API key. */
  Variables: { moderator?: string };
}

export interface RequestModeration extends Moderation {
  store: Store | undefined;
}

/** Joins what the isolate keeps to one request's database and lifetime. */
export function moderationFor(filter: Filter, c: Context<AppEnv>): RequestModeration {
  const db = c.env?.DB;
  return {
    ...filter,
    store: db && d1Store(db),
    defer(work) {
      const afterResponse = new Promise((resolve) => setTimeout(resolve));
      c.executionCtx.waitUntil(afterResponse.then(work).catch((error) => console.error("deferred work failed", error)));
    },
  };
}
