// Brings stale lessons into line with their labels, as many as fit in one request.

import type { LessonStore, RevisedLesson, StaleQuery, StaleSubject } from "../../store/lessons.ts";
import type { Learner } from "./learner.ts";
import { lessonFor, postToScore } from "./lesson.ts";

/** Scoring is what takes time. After the first post, it stops at either limit. */
const MAX_SCORED_POSTS = 4;
const MAX_SCORED_CHARACTERS = 8000;
/** A copy that is far behind reads this many more pages of changes, and leaves the rest to the next request. */
const MAX_PAGES = 4;

export async function catchUp({ live }: Learner, store: LessonStore): Promise<void> {
  for (let page = 0; page < MAX_PAGES && live.isBehind; page++) live.absorb(await store.liveNews(live.through));
}

function revise(learner: Learner, subjects: StaleSubject[]): RevisedLesson[] {
  const { live } = learner;
  const revised: RevisedLesson[] = [];
  let [posts, characters] = [0, 0];
  for (const stale of subjects.filter(({ turn }) => !live.isUnsaved(turn))) {
    live.addUnsaved(stale.turn, { removed: stale.lesson });
    const post = postToScore(learner, stale);
    if (post) [posts, characters] = [posts + 1, characters + post.content.length];
    if (post && posts > 1 && (posts > MAX_SCORED_POSTS || characters > MAX_SCORED_CHARACTERS)) {
      live.dropUnsaved(stale.turn);
      continue;
    }
    const lesson = lessonFor(learner, stale);
    live.addUnsaved(stale.turn, { removed: stale.lesson, added: lesson.lesson });
    revised.push(lesson);
  }
  return revised;
}

/** What it leaves undone stays stale, for the upkeep. */
export async function teach(learner: Learner, store: LessonStore, query: StaleQuery): Promise<void> {
  const { live } = learner;
  const { stale, news } = await store.staleSubjects(query, live.through);
  live.absorb(news);
  // Only as far as the moment of that read: news that another request has heard of since is no reason to wait.
  if (live.through < news.head) await catchUp(learner, store);
  if (live.through < news.head) return;
  const revised = revise(learner, stale);
  if (revised.length === 0) return;
  try {
    live.absorb(await store.saveLessons(revised, live.through));
  } finally {
    for (const { turn } of revised) live.dropUnsaved(turn);
  }
}
