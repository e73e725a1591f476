// The log is written a moment after the response.
import { timeOf } from "../store/decision-id.ts";
import type { Decision } from "../store/records.ts";

/** The most rows in a shared write, which keeps it within one request's limits. A request that would pass it writes alone. */
const MAX_SHARED = 16;

/**
 * Joins the rows of requests that are ready at the same moment into one write, since D1 takes one statement at a time and
 * most of a small one's cost is fixed. Workers cannot share a pending query, so the first to wake writes for the others,
 * and only it hears of a failure.
 */
export class LogWriter {
  private readonly waiting: Decision[] = [];

  async add(own: Decision[], write: (decisions: Decision[]) => Promise<void>): Promise<void> {
    const decisions = this.waiting.length + own.length > MAX_SHARED ? own : await this.share(own);
    if (decisions.length === 0) return;
    await write(decisions).catch((cause) => {
      throw new Error(`could not log ${decisions.map(({ id }) => id).join(", ")}`, { cause });
    });
  }

  /** Gives all that are waiting, or none if another request has taken them. */
  private async share(own: Decision[]): Promise<Decision[]> {
    this.waiting.push(...own);
    await new Promise((resolve) => setTimeout(resolve));
    return this.waiting.splice(0);
  }
}

/** In milliseconds. A call about a decision this fresh waits a little for its row. */
const FRESH = 5000;
const PAUSES = [50, 150, 300];

export async function onceLogged<T>(id: string, find: (id: string) => Promise<T | undefined>): Promise<T | undefined> {
  for (const pause of PAUSES) {
    const found = await find(id);
    if (found || !(Math.abs(Date.now() - timeOf(id)) <= FRESH)) return found;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  return find(id);
}
