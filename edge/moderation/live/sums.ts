import { LiveTable } from "../../../shared/live/live-table.ts";
import { LIVE_BUCKETS } from "../../../shared/live/live-vector.ts";
import type { SignalSums } from "../../../shared/live/signal-table.ts";
import { addSignalStep } from "../../../shared/live/signal-table.ts";
import type { StepCounts } from "../../../shared/model/schema.ts";
import type { Arm } from "../../arms/assignment.ts";
import type { Lesson } from "../../store/records.ts";
import { Marks } from "./marks.ts";

/** As bytes, it is a line of JSON that names the tables, padded so that the marks are aligned, then the tables and the marks. */
type Header = [table: string, steps: StepCounts, signals: SignalSums][];
const TABLE_BYTES = Int32Array.BYTES_PER_ELEMENT * LIVE_BUCKETS;
const NEW_LINE = 10;

/**
 * A sum of lessons: the marks, and a table of weights for each model and variant. One model's weights are noise to another,
 * which scales its features differently. Lessons come out again exactly, in any order.
 */
export class LessonSums {
  readonly marks: Marks;
  private readonly tables = new Map<string, LiveTable>();

  constructor(bytes: Uint8Array = new Uint8Array(0)) {
    const start = bytes.indexOf(NEW_LINE) + 1;
    const header: Header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)) || "[]");
    for (const [i, [name, steps, signals]] of header.entries())
      this.tables.set(
        name,
        new LiveTable(new Int32Array(bytes.buffer, start + i * TABLE_BYTES, LIVE_BUCKETS), steps, signals),
      );
    this.marks = new Marks(new Float64Array(bytes.buffer, start + header.length * TABLE_BYTES));
  }

  add({ marks, steps, vectors, signals = [] }: Lesson, sign: 1 | -1 = 1): void {
    for (const mark of marks) this.marks[sign > 0 ? "add" : "remove"](mark);
    for (const { table: name, vector, size, promotes } of steps) {
      const table = this.tables.get(name) ?? new LiveTable();
      if (vector !== undefined) table.add(vectors[vector], size, promotes, sign);
      addSignalStep(table.signals, signals, size, sign);
      if (table.steps.spam + table.steps.ham + table.signals.all[0] > 0) this.tables.set(name, table);
      else this.tables.delete(name);
    }
  }

  /** What the arm's model came with, and what has been learnt since. */
  of({ table: name, model, variant }: Arm): { weights?: Float32Array; steps: StepCounts; signals?: SignalSums } {
    const [table, first] = [this.tables.get(name), model.live?.[variant]];
    const count = (of: keyof StepCounts): number => (table?.steps[of] ?? 0) + (first?.steps[of] ?? 0);
    const weights = table?.weights(model.hamMean, first?.weights) ?? first?.weights;
    return {
      weights,
      signals: table?.signals,
      steps: { spam: count("spam"), ham: count("ham"), promoting: count("promoting") },
    };
  }

  toBytes(): Uint8Array {
    const header = JSON.stringify([...this.tables].map(([name, { steps, signals }]) => [name, steps, signals]));
    const line = new TextEncoder().encode(`${header.padEnd(header.length | 7)}\n`);
    const arrays = [line, ...[...this.tables.values()].map(({ sums }) => sums), this.marks.all];
    const bytes = new Uint8Array(arrays.reduce((sum, { byteLength }) => sum + byteLength, 0));
    let at = 0;
    for (const { buffer, byteOffset, byteLength } of arrays) {
      bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
      at += byteLength;
    }
    return bytes;
  }
}
