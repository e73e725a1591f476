import type { TopicSettings } from "../learn/settings.ts";
import type { Progress } from "../progress.ts";
import { range } from "../random.ts";
import type { Pool } from "../threads/pool.ts";
import { startChain, type TopicCorpus, type TopicCounts } from "./chain.ts";

/** The counts after the last sweep of collapsed Gibbs sampling. */
export async function fitTopics(
  corpus: TopicCorpus,
  settings: TopicSettings,
  seed: number,
  pool: Pool,
  progress: Progress,
): Promise<TopicCounts> {
  const { chain, counts } = startChain(corpus, settings, seed);
  const threads = Math.min(pool.threads, chain.shards);
  const parts = range(threads).map((thread) => ({ chain, thread, threads }));
  await pool.map("runSweeps", parts, progress("Sampling topics", settings.sweeps));
  return counts();
}
