// Brings stale lessons into line with their labels, as many as fit in one request.

import type { RevisedLesson, StaleQuery, StaleSubject } from "../../store/lessons.ts";
import type { Store } from "../../store/store.ts";
import type { Learner } from "./learner.ts";
import { lessonFor, postToScore } from "./lesson.ts";

/** Scoring is what takes time. After the first post, it stops at either limit. */
const MAX_SCORED_POSTS = 4;
const MAX_SCORED_CHARACTERS = 8000;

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
export async function teach(learner: Learner, store: Store, query: StaleQuery): Promise<void> {
  const { live } = learner;
  const { stale, news } = await store.staleSubjects(query, live.through);
  live.absorb(news);
  // Only as far as the moment of that read: news that another request has heard of since is no reason to wait.
  if (live.through < news.head) await live.catchUp(store);
  if (live.through < news.head) return;
  const revised = revise(learner, stale);
  if (revised.length === 0) return;
  try {
    live.absorb(await store.saveLessons(revised, live.through));
  } finally {
    for (const { turn } of revised) live.dropUnsaved(turn);
  }
}
