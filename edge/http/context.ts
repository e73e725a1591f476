import type { Defer } from "../moderation/defer.ts";
import type { Filter } from "../moderation/moderation.ts";
import type { Keys } from "../settings/keys.ts";
import type { Store } from "../store/store.ts";

/** All that a request needs of the place where it runs. */
export interface Runtime {
  filter: Filter;
  /** Without one, posts are scored and nothing is remembered. */
  store: Store | undefined;
  keys: Keys;
  defer: Defer;
}

export interface AppEnv {
  /** `moderator` is whose key it is, unless it is the API key. `blog` is the only one that it reaches. */
  Variables: { runtime: Runtime; moderator?: string; blog?: string };
}
