import { LiveTable } from "../../../shared/live/live-table.ts";
import { LIVE_BUCKETS } from "../../../shared/live/live-vector.ts";
import type { Arm } from "../../arms/assignment.ts";
import type { Lesson, LessonChange, LiveNews, Snapshot } from "../../store/lessons.ts";
import type { Store } from "../../store/store.ts";
import { Marks } from "./marks.ts";

type Swap = Pick<LessonChange, "removed" | "added">;

/** A new isolate reads the changes since the snapshot one by one, so a new one is due after this many, or their bytes. */
const MAX_CHANGES = 64;
const MAX_CHANGE_BYTES = 60_000;
/** The number of tables, padded so that the marks are aligned. */
const HEADER_BYTES = 8;
const TABLE_BYTES = Int32Array.BYTES_PER_ELEMENT * LIVE_BUCKETS;
/** In milliseconds. A request that was cancelled never drops its unsaved lessons. */
const MAX_UNSAVED_TIME = 30_000;

/** A copy that is far behind reads this many pages of changes at a time. */
const MAX_PAGES = 4;

/** An arm that is new starts from the last one's table, as every earlier lesson gave it the last one's step. */
function grow(tables: LiveTable[]): void {
  tables.push(new LiveTable(tables.at(-1)?.sums.slice()));
}

function addSteps(tables: LiveTable[], lesson: Lesson | undefined, sign: number): void {
  if (!lesson?.steps.length) return;
  const { steps, vectors } = lesson;
  while (tables.length < steps.length) grow(tables);
  tables.forEach((table, arm) => {
    const { vector, size } = steps[Math.min(arm, steps.length - 1)];
    if (size !== 0) table.add(vectors[vector], sign * size);
  });
}

function swapSteps(tables: LiveTable[], { removed, added }: Swap, sign: number): void {
  addSteps(tables, removed, -sign);
  addSteps(tables, added, sign);
}

/** An isolate's sum of the lessons: a table of weights for each arm, and the marks. */
export class LiveCopy {
  /** The last change that it includes. */
  through = 0;
  /** The store's state, as last heard. */
  heard: Pick<LiveNews, "head" | "hasStale" | "revision"> | undefined;
  private tables: LiveTable[] = [];
  private marks = new Marks();
  /** The last change in a snapshot that the store is known to have. */
  private savedThrough = 0;
  private sinceSnapshot = { changes: 0, bytes: 0 };
  /** By turn: lessons on their way to the store, so that labels given at the same moment allow for each other. */
  private readonly unsaved = new Map<number, Swap & { at: number }>();

  get isBehind(): boolean {
    return !this.heard || this.through < this.heard.head;
  }

  get isEmpty(): boolean {
    return this.marks.isEmpty && this.unsaved.size === 0;
  }

  get needsSnapshot(): boolean {
    return this.sinceSnapshot.changes >= MAX_CHANGES || this.sinceSnapshot.bytes >= MAX_CHANGE_BYTES;
  }

  get hasChanges(): boolean {
    return this.through > this.savedThrough;
  }

  weights({ place, model }: Arm): Float32Array | undefined {
    // A table keeps one model's centred weights, so arms do not share one.
    while (this.tables.length > 0 && this.tables.length <= place) grow(this.tables);
    return this.tables[place]?.weights(model.hamMean);
  }

  count(mark: number): number {
    let count = this.marks.count(mark);
    for (const { removed, added } of this.unsaved.values())
      count += Number(added?.marks.includes(mark) ?? 0) - Number(removed?.marks.includes(mark) ?? 0);
    return Math.max(0, count);
  }

  /** News may come late and out of order. */
  absorb({ snapshot, changes, head, hasStale, revision }: LiveNews): void {
    if (head >= (this.heard?.head ?? 0)) this.heard = { head, hasStale, revision };
    if (snapshot && snapshot.through > this.through) this.load(snapshot);
    for (const change of changes) if (change.seq > this.through) this.apply(change);
    for (const [turn, { at }] of this.unsaved) if (Date.now() - at > MAX_UNSAVED_TIME) this.dropUnsaved(turn);
  }

  async catchUp(store: Store): Promise<void> {
    for (let page = 0; page === 0 || (page < MAX_PAGES && this.isBehind); page++)
      this.absorb(await store.liveNews(this.through));
  }

  isUnsaved(turn: number): boolean {
    return this.unsaved.has(turn);
  }

  addUnsaved(turn: number, swap: Swap): void {
    this.dropUnsaved(turn);
    this.unsaved.set(turn, { ...swap, at: Date.now() });
    swapSteps(this.tables, swap, 1);
  }

  dropUnsaved(turn: number): void {
    const swap = this.unsaved.get(turn);
    if (swap) swapSteps(this.tables, swap, -1);
    this.unsaved.delete(turn);
  }

  async saveSnapshot(store: Store): Promise<void> {
    const snapshot = this.takeSnapshot();
    await store.saveSnapshot(snapshot);
    this.savedThrough = Math.max(this.savedThrough, snapshot.through);
  }

  takeSnapshot(): Snapshot {
    const marks = this.marks.all;
    const bytes = new Uint8Array(HEADER_BYTES + this.tables.length * TABLE_BYTES + marks.byteLength);
    bytes[0] = this.tables.length;
    const { tables, marksStart } = tablesIn(bytes);
    for (const [arm, { sums }] of tables.entries()) sums.set(this.tables[arm].sums);
    for (const swap of this.unsaved.values()) swapSteps(tables, swap, -1);
    new Float64Array(bytes.buffer, marksStart).set(marks);
    this.sinceSnapshot = { changes: 0, bytes: 0 };
    return { through: this.through, bytes };
  }

  private load({ through, bytes }: Snapshot): void {
    // Those already saved may be in the snapshot, and the rest will come as changes.
    this.unsaved.clear();
    const { tables, marksStart } = tablesIn(bytes);
    this.tables = tables;
    this.marks = new Marks(new Float64Array(bytes.buffer, marksStart, (bytes.length - marksStart) / 8));
    this.through = through;
    this.savedThrough = through;
    this.sinceSnapshot = { changes: 0, bytes: 0 };
  }

  private apply(change: LessonChange): void {
    if (change.turn !== undefined) this.dropUnsaved(change.turn);
    swapSteps(this.tables, change, 1);
    for (const mark of change.removed?.marks ?? []) this.marks.remove(mark);
    for (const mark of change.added?.marks ?? []) this.marks.add(mark);
    this.through = change.seq;
    this.sinceSnapshot.changes++;
    for (const vector of [change.removed?.vectors ?? [], change.added?.vectors ?? []].flat())
      this.sinceSnapshot.bytes += vector.length;
  }
}

function tablesIn(bytes: Uint8Array): { tables: LiveTable[]; marksStart: number } {
  const tables = Array.from(
    { length: bytes[0] },
    (_, arm) => new LiveTable(new Int32Array(bytes.buffer, HEADER_BYTES + arm * TABLE_BYTES, LIVE_BUCKETS)),
  );
  return { tables, marksStart: HEADER_BYTES + tables.length * TABLE_BYTES };
}
