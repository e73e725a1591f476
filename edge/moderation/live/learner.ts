// Turns labels into lessons. The live layer is a function of the models and the labels in order: each label's lesson follows
// from the sum of those before it. `relearn` works that out, and starts over for a new model or when a label is taken back.
// Until it gets to a new label, a lesson that was worked out against the sum in service stands in.
import type { Experiment } from "../../arms/assignment.ts";
import type { Lesson, LessonLabel } from "../../store/records.ts";
import type { Store } from "../../store/store.ts";
import type { Scorer } from "./lesson.ts";
import { learntThrough, lessonFor, postToScore } from "./lesson.ts";
import type { LiveCopy } from "./live-copy.ts";
import { LessonSums } from "./sums.ts";

export interface LearningParts extends Scorer {
  live: LiveCopy;
  /** How many labelled posts there is time to score in one go. */
  postsAtOnce: number;
}

const CHARACTERS_PER_POST = 2000;
/** Many labels need no scoring. */
const LABELS_PER_POST = 10;
/** In milliseconds. Work whose request was cancelled never says that it is over. */
const MAX_WORK_TIME = 10_000;

/** The lessons of the first labels, as many as there is time for. Each that moves weights is added to `sums`. */
function lessonsOf(parts: LearningParts, sums: LessonSums, labels: LessonLabel[]): [id: number, Lesson][] {
  const lessons: [number, Lesson][] = [];
  let spent = 0;
  for (const label of labels) {
    const post = postToScore(parts, sums, label);
    const cost = post ? Math.max(1, post.content.length / CHARACTERS_PER_POST) : 0;
    if (spent > 0 && spent + cost > parts.postsAtOnce && post) break;
    spent += cost;
    const lesson = lessonFor(parts, sums, label);
    if (lesson.steps.length > 0) sums.add(lesson);
    lessons.push([label.id, lesson]);
  }
  return lessons;
}

/** Gives new labels a lesson at once: first those on the posts or writers `subjects`, and with `others`, any more that wait. */
export async function teach(parts: LearningParts, store: Store, subjects: string[], others = false): Promise<void> {
  const { live, postsAtOnce } = parts;
  const { labels, ...changes } = await store.untaught(
    subjects,
    others ? LABELS_PER_POST * postsAtOnce : 0,
    live.through,
  );
  live.absorb(changes);
  if (live.through < changes.status.head) await live.catchUp(store);
  const lessons = lessonsOf(parts, live.sums, labels);
  // They come back as changes once they are stored.
  for (const [, lesson] of lessons) if (lesson.steps.length > 0) live.sums.add(lesson, -1);
  if (lessons.length > 0) live.absorb(await store.addLessons(lessons, live.through));
}

/** The work that no request waits for, a bounded stretch at a time. */
export class Learner {
  private readonly lineup: string;
  private hasRelearnt = false;
  private busySince = -Infinity;

  constructor({ arms }: Experiment) {
    this.lineup = [...new Set(arms.map(({ table }) => table))].sort().join();
  }

  /** Whether these models have yet to learn anything. */
  isNew({ status }: LiveCopy): boolean {
    return !this.hasRelearnt && status?.lineup !== this.lineup;
  }

  isDue(live: LiveCopy): boolean {
    if (!live.status || Date.now() - this.busySince < MAX_WORK_TIME) return false;
    const { hasUntaught, lineup, isRelearning } = live.status;
    if (lineup === this.lineup) this.hasRelearnt = true;
    // A later deploy has taken the lessons over, and this isolate is on its way out.
    else if (this.hasRelearnt) return false;
    return Boolean(live.isBehind || live.needsSnapshot || hasUntaught || isRelearning || lineup !== this.lineup);
  }

  async work(parts: LearningParts, store: Store): Promise<void> {
    const { live } = parts;
    if (!this.isDue(live)) return;
    this.busySince = Date.now();
    if (live.isBehind) await live.catchUp(store);
    else if (live.needsSnapshot) await live.saveSnapshot(store);
    else if (live.status?.hasUntaught) await teach(parts, store, [], true);
    else await this.relearn(parts, store);
    // After a failure it stays set, so that a store in trouble is left alone for a while.
    this.busySince = -Infinity;
  }

  private async relearn(parts: LearningParts, store: Store): Promise<void> {
    const { live, postsAtOnce } = parts;
    const from = await store.readRelearning(
      this.lineup,
      learntThrough(parts.experiment.models),
      LABELS_PER_POST * postsAtOnce,
    );
    const sums = new LessonSums(from.sums?.bytes);
    const lessons = lessonsOf(parts, sums, from.labels);
    const reached = { through: lessons.at(-1)?.[0] ?? from.last, bytes: sums.toBytes() };
    live.absorb(await store.saveRelearning(from, lessons, reached, live.through));
  }
}
