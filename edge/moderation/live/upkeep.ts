// The live layer's work that no request is waiting for, a bounded piece at a time.
import type { TrainedOn } from "../../../shared/model/trained-on.ts";
import { wasTrainedOn } from "../../../shared/model/trained-on.ts";
import type { Experiment } from "../../arms/assignment.ts";
import { lineupEntry } from "../../arms/contestants.ts";
import type { Store } from "../../store/store.ts";
import type { Learner } from "./learner.ts";
import type { LiveCopy } from "./live-copy.ts";
import { teach } from "./teach.ts";

/** How many stale subjects a piece looks at. */
export const STALE_PER_PIECE = 40;
const LESSONS_PER_PIECE = 500;
/** In milliseconds. A piece whose request was cancelled never says that it is over. */
const MAX_PIECE_TIME = 10_000;

/**
 * After a deploy each lesson is worked out again for the new models, in place, so that none lapses meanwhile.
 * Those that they trained on lose their steps.
 */
export class Upkeep {
  private readonly models: string;
  private readonly trainedOn: TrainedOn[];
  private hasBegunRevision = false;
  private busySince = -Infinity;

  constructor({ contestants, models }: Experiment) {
    this.models = contestants.map(lineupEntry).join();
    this.trainedOn = models.map((model) => model.trainedOn);
  }

  isDue(live: LiveCopy): boolean {
    if (!live.heard || Date.now() - this.busySince < MAX_PIECE_TIME) return false;
    const { hasStale, revision } = live.heard;
    if (revision?.models === this.models) this.hasBegunRevision = true;
    // A later deploy has taken the lessons over, and this isolate is on its way out.
    else if (this.hasBegunRevision) return false;
    return (
      live.isBehind ||
      live.needsSnapshot ||
      hasStale ||
      revision?.models !== this.models ||
      revision.reached !== undefined
    );
  }

  async runPiece(learner: Learner, store: Store): Promise<void> {
    const { live } = learner;
    if (!this.isDue(live)) return;
    this.busySince = Date.now();
    if (live.needsSnapshot) await live.saveSnapshot(store);
    else if (live.isBehind) await live.catchUp(store);
    else if (live.heard?.hasStale && this.hasBegunRevision)
      await teach(learner, store, { subjects: [], others: STALE_PER_PIECE });
    else await this.revisePage(live, store);
    // After a failure it stays set, so that a store in trouble is left alone for a while.
    this.busySince = -Infinity;
  }

  private async revisePage(live: LiveCopy, store: Store): Promise<void> {
    live.absorb(await store.liveNews(live.through));
    const revision = live.heard?.revision;
    const isOwn = revision?.models === this.models;
    if (isOwn ? revision.reached === undefined : this.hasBegunRevision) return;
    const page = await store.lessonsAfter((isOwn && revision.reached) || 0, LESSONS_PER_PIECE);
    const due = page.filter(
      ({ textKey, hasSteps }) =>
        textKey && (hasSteps || !this.trainedOn.every((known) => wasTrainedOn(known, textKey))),
    );
    const reached = page.length === LESSONS_PER_PIECE ? page[page.length - 1].id : undefined;
    await store.advanceRevision(
      { models: this.models, reached },
      due.map(({ subject }) => subject),
    );
    this.hasBegunRevision = true;
    live.absorb(await store.liveNews(live.through));
  }
}
