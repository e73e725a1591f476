import type { StoredRecord } from "../../store/records.ts";
import type { Store } from "../../store/store.ts";
import type { Defer } from "../defer.ts";
import { endsInTime } from "../refresher.ts";

export type Records = Map<string, StoredRecord>;

/** There are too many writers for each isolate to keep a copy. Once the store has been slow, requests stop waiting until it is not. */
export class RecordReader {
  private isTroubled = false;

  /** Undefined if they did not come in time. */
  async read(store: Store, writers: string[], defer: Defer): Promise<Records | undefined> {
    if (writers.length === 0) return new Map();
    const reading = store
      .readRecords(writers)
      .catch((error) => console.error("could not read writers' records", error));
    const inTime = endsInTime(reading).then(async (hasEnded) => {
      const records = hasEnded ? await reading : undefined;
      this.isTroubled = !records;
      return records ? new Map(records.map((record) => [record.writer, record])) : undefined;
    });
    defer(() => Promise.all([reading, inTime]));
    return this.isTroubled ? undefined : inTime;
  }
}
