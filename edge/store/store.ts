import type { Driver } from "./driver.ts";
import * as bulkLabels from "./sql/bulk-labels.ts";
import * as erasures from "./sql/erasures.ts";
import * as exports from "./sql/export.ts";
import * as labels from "./sql/labels.ts";
import * as lessons from "./sql/lessons.ts";
import * as lists from "./sql/lists.ts";
import * as log from "./sql/log.ts";
import * as models from "./sql/models.ts";
import * as moderators from "./sql/moderators.ts";
import * as oneBlog from "./sql/one-blog.ts";
import * as outbox from "./sql/outbox.ts";
import * as prune from "./sql/prune.ts";
import * as rings from "./sql/rings.ts";
import * as rules from "./sql/rules.ts";
import * as tallies from "./sql/tallies.ts";
import * as writers from "./sql/writers.ts";

const CALLS = {
  ...{ ...log, ...lists, ...prune, ...labels, ...bulkLabels, ...erasures, ...writers, ...rings, ...oneBlog },
  ...{ ...lessons, ...rules, ...models, ...moderators, ...outbox, ...tallies, ...exports },
};

type Bound<Call> = Call extends (db: Driver, ...given: infer Given) => infer Answer
  ? (...given: Given) => Answer
  : never;

/** Each function of the modules above, without its driver. It resolves once its write is durable, or throws a `StoreError`. */
export type Store = { [Name in keyof typeof CALLS]: Bound<(typeof CALLS)[Name]> };

/** The store is missing, or did not answer. */
export class StoreError extends Error {
  readonly mayRecover: boolean;

  constructor(message: string, { mayRecover, cause }: { mayRecover: boolean; cause?: unknown }) {
    super(message, { cause });
    this.mayRecover = mayRecover;
  }
}

export function createStore(driver: Driver): Store {
  const bound =
    (call: (db: Driver, ...given: never[]) => Promise<unknown>) =>
    (...given: never[]) =>
      call(driver, ...given).catch((cause) => {
        throw new StoreError("The database did not answer, or is full. Try again.", { mayRecover: true, cause });
      });
  return Object.fromEntries(Object.entries(CALLS).map(([name, call]) => [name, bound(call)])) as unknown as Store;
}

export function required(store: Store | undefined): Store {
  if (store) return store;
  throw new StoreError("This route needs a D1 database. Bind one as DB, and apply the migrations.", {
    mayRecover: false,
  });
}
