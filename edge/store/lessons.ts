// What a store keeps for the live layer.
import type { Flag, LabelEntry, StoredPost } from "./records.ts";

/** All that the labels on one subject add to an isolate's copy, in a form that can be taken out again exactly. */
export interface Lesson {
  /** What is remembered of the post and of its writer. */
  marks: number[];
  /** By the arm's place in the settings. Any further arm takes the last. */
  steps: { vector: number; size: number }[];
  /** Packed. Arms that read the post alike share one. */
  vectors: Uint8Array[];
}

export interface LessonChange {
  seq: number;
  turn?: number;
  removed?: Lesson;
  added?: Lesson;
}

/** A post's key or a writer's hash, whose lesson may not match its labels. */
export interface StaleSubject {
  subject: string;
  turn: number;
  lesson?: Lesson;
  /** Those not undone; of each source and way, only the latest. For a writer, those on it as a whole, without text. */
  labels: (Pick<LabelEntry, "seq" | "at" | "label" | "source" | "via"> &
    Pick<StoredPost, "writer" | "post"> & { whole: Flag })[];
}

/** The lesson that now matches. Without one, the subject teaches nothing. */
export interface RevisedLesson extends Pick<StaleSubject, "subject" | "turn" | "lesson"> {
  /** Of a post whose label may move weights. */
  textKey?: string;
}

export interface Snapshot {
  /** The last change that it includes. */
  through: number;
  bytes: Uint8Array;
}

/** Which models the lessons are being revised for, and the last lesson reached. `reached` is absent once all are. */
export interface Revision {
  models: string;
  reached?: number;
}

/** What has happened since a given change. */
export interface LiveNews {
  /** If some of those changes are only in here. */
  snapshot?: Snapshot;
  changes: LessonChange[];
  /** The latest change of all, which a long list of `changes` stops short of. */
  head: number;
  hasStale: boolean;
  revision?: Revision;
}

export interface StaleQuery {
  subjects: string[];
  /** Also this many others, the newest first. */
  others: number;
}

export interface LessonSummary {
  id: number;
  subject: string;
  textKey?: string;
  hasSteps: Flag;
}
