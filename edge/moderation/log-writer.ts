import type { Decision } from "../store/records.ts";

/** A request that has this many of its own writes them alone. It keeps any one write within a request's limits. */
const MAX_SHARED = 16;

/**
 * Joins the rows of requests that are ready at the same moment into one write, since D1 takes one statement at a time and
 * most of a small one's cost is fixed. Workers cannot share a pending query, so the first to wake writes for the others.
 */
export class LogWriter {
  private waiting: Decision[] = [];

  async add(decisions: Decision[], write: (decisions: Decision[]) => Promise<void>): Promise<void> {
    if (this.waiting.length + decisions.length > MAX_SHARED) return write(decisions);
    this.waiting.push(...decisions);
    await new Promise((resolve) => setTimeout(resolve));
    const { waiting } = this;
    this.waiting = [];
    if (waiting.length > 0) await write(waiting);
  }
}
