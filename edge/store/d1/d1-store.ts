import type { Store } from "../store.ts";
import { StoreError } from "../store.ts";
import { labelMany, labelWriter } from "./bulk-labels.ts";
import { addToSample, decisionState, findDecision, logDecisions, sampleDays } from "./decisions.ts";
import { erasePosts, identitiesWith, wasErased } from "./erase.ts";
import { exportPage } from "./export.ts";
import {
  addLabel,
  completeLabels,
  keepIdentity,
  labelledPost,
  labelsOnDecision,
  labelsOnPost,
  renewLabel,
  undoLabels,
} from "./labels.ts";
import { advanceRevision, lessonsAfter, liveNews, saveLessons, saveSnapshot, staleSubjects } from "./lessons.ts";
import { addModerator, deleteModerator, listModerators, moderatorWithKey } from "./moderators.ts";
import { noteFailure, readOutbox, removeFromOutbox } from "./outbox.ts";
import { prune } from "./prune.ts";
import { findPosts, listCounts, readPosts, waitingCounts } from "./queue.ts";
import { readArmCounts } from "./roll-ups.ts";
import { insertRule, readRules, removeRule } from "./rules.ts";
import { readActions, standingAfter } from "./shown-labels.ts";
import { readActivity, readTallies } from "./tallies.ts";

type Queries = {
  [Name in keyof Store]: (db: D1Database, ...given: Parameters<Store[Name]>) => ReturnType<Store[Name]>;
};

const QUERIES: Queries = {
  ...{ logDecisions, findDecision, decisionState, sampleDays, addToSample, prune },
  ...{ labelsOnPost, labelsOnDecision, labelledPost, addLabel, renewLabel, keepIdentity, completeLabels },
  ...{ labelWriter, labelMany, undoLabels, identitiesWith, erase: erasePosts, wasErased },
  ...{ liveNews, staleSubjects, saveLessons, saveSnapshot, lessonsAfter, advanceRevision },
  ...{ readRules, addRule: insertRule, deleteRule: removeRule },
  ...{ findPosts, readPosts, readActions, standingAfter, waitingCounts, listCounts },
  ...{ readActivity, readArmCounts, readTallies, exportPage },
  ...{ listModerators, addModerator, deleteModerator, moderatorWithKey },
  ...{ readOutbox, removeFromOutbox, noteFailure },
};

/** An isolate's requests all come with the same binding. */
const stores = new WeakMap<D1Database, Store>();

export function d1Store(db: D1Database): Store {
  const bound =
    (query: (db: D1Database, ...given: never[]) => Promise<unknown>) =>
    (...given: never[]) =>
      query(db, ...given).catch((cause) => {
        throw new StoreError("The database did not answer. Try again.", { mayRecover: true, cause });
      });
  const store =
    stores.get(db) ??
    (Object.fromEntries(Object.entries(QUERIES).map(([name, query]) => [name, bound(query)])) as unknown as Store);
  stores.set(db, store);
  return store;
}
