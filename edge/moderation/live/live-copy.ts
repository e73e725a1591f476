import type { LessonChanges, Snapshot } from "../../store/records.ts";
import type { Store } from "../../store/store.ts";
import { LessonSums } from "./sums.ts";

/** A new isolate reads the changes since the snapshot one by one, so a new one is due after this many, or their bytes. */
const MAX_CHANGES = 64;
const MAX_CHANGE_BYTES = 60_000;
/** A copy that is far behind reads this many pages of changes at a time. */
const MAX_PAGES = 4;

/** An isolate's sum of all stored lessons. It starts from a snapshot of that sum, and follows the changes since. */
export class LiveCopy {
  sums: LessonSums = new LessonSums();
  /** The last change that it includes. */
  through = 0;
  /** As last heard from the store. */
  status: LessonChanges["status"] | undefined;
  /** The last change in a snapshot that the store is known to have. */
  private savedThrough = 0;
  private bytesSinceSnapshot = 0;

  get isBehind(): boolean {
    return !this.status || this.through < this.status.head;
  }

  get hasChanges(): boolean {
    return this.through > this.savedThrough;
  }

  get needsSnapshot(): boolean {
    return this.through - this.savedThrough >= MAX_CHANGES || this.bytesSinceSnapshot >= MAX_CHANGE_BYTES;
  }

  /** Answers may come late and out of order. */
  absorb({ snapshot, changes, status }: LessonChanges): void {
    if (status.head >= (this.status?.head ?? 0)) this.status = status;
    if (snapshot && snapshot.through > this.through) {
      this.sums = new LessonSums(snapshot.bytes);
      [this.through, this.savedThrough, this.bytesSinceSnapshot] = [snapshot.through, snapshot.through, 0];
    }
    for (const { seq, removed, added } of changes.filter(({ seq }) => seq > this.through)) {
      if (removed) this.sums.add(removed, -1);
      if (added) this.sums.add(added);
      this.through = seq;
      for (const vector of [removed?.vectors ?? [], added?.vectors ?? []].flat())
        this.bytesSinceSnapshot += vector.length;
    }
  }

  async catchUp(store: Store): Promise<void> {
    for (let page = 0; page === 0 || (page < MAX_PAGES && this.isBehind); page++)
      this.absorb(await store.lessonChanges(this.through));
  }

  takeSnapshot(): Snapshot {
    return { through: this.through, bytes: this.sums.toBytes() };
  }

  async saveSnapshot(store: Store): Promise<void> {
    const snapshot = this.takeSnapshot();
    this.bytesSinceSnapshot = 0;
    await store.saveSnapshot(snapshot);
    this.savedThrough = Math.max(this.savedThrough, snapshot.through);
  }
}
