import type { Store } from "../store.ts";
import { StoreError } from "../store.ts";
import { findDecision, logDecisions } from "./decisions.ts";
import { erasePosts, identitiesWith, wasErased } from "./erase.ts";
import { exportPage } from "./export.ts";
import {
  addLabel,
  completeLabels,
  keepIdentity,
  labelledPost,
  labelsOnDecision,
  labelsOnPost,
  labelWriter,
  renewLabel,
  undoLabels,
} from "./labels.ts";
import { advanceRevision, lessonsAfter, liveNews, saveLessons, saveSnapshot, staleSubjects } from "./lessons.ts";
import { prune } from "./prune.ts";
import { readQueue } from "./queue.ts";
import { insertRule, readRules, removeRule } from "./rules.ts";
import { readTallies } from "./tallies.ts";

export function d1Store(db: D1Database): Store {
  const on =
    <Arguments extends unknown[], T>(query: (db: D1Database, ...given: Arguments) => Promise<T>) =>
    async (...given: Arguments): Promise<T> => {
      try {
        return await query(db, ...given);
      } catch (cause) {
        throw new StoreError("The database did not answer. Try again.", { mayRecover: true, cause });
      }
    };
  return {
    logDecisions: on(logDecisions),
    findDecision: on(findDecision),
    labelsOnPost: on(labelsOnPost),
    labelsOnDecision: on(labelsOnDecision),
    labelledPost: on(labelledPost),
    addLabel: on(addLabel),
    completeLabels: on(completeLabels),
    labelWriter: on(labelWriter),
    undoLabels: on(undoLabels),
    renewLabel: on(renewLabel),
    keepIdentity: on(keepIdentity),
    identitiesWith: on(identitiesWith),
    erase: on(erasePosts),
    wasErased: on(wasErased),
    liveNews: on(liveNews),
    staleSubjects: on(staleSubjects),
    saveLessons: on(saveLessons),
    saveSnapshot: on(saveSnapshot),
    lessonsAfter: on(lessonsAfter),
    advanceRevision: on(advanceRevision),
    readRules: on(readRules),
    addRule: on(insertRule),
    deleteRule: on(removeRule),
    readQueue: on(readQueue),
    readTallies: on(readTallies),
    exportPage: on(exportPage),
    prune: on(prune),
  };
}
