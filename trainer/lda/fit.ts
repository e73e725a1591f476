import { range } from "../base/arrays.ts";
import type { Pool } from "../base/pool.ts";
import type { Progress } from "../base/progress.ts";
import type { TopicSettings } from "./chain.ts";
import { startChain, type TopicCorpus, type TopicCounts } from "./chain.ts";
import { sweepsTask } from "./sweeps.ts";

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
  await pool.map(sweepsTask, parts, progress("Sampling topics", settings.sweeps));
  return counts();
}
