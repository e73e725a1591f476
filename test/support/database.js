import { modelJson } from "./data.js";
import { startIsolates } from "./isolates.js";

/** Whether any label has yet to be learnt in its order. */
export const isLearning = async ({ rows }) =>
  (
    await rows(
      "SELECT 1 FROM lessons WHERE id > coalesce((SELECT number FROM state WHERE name = 'relearning'), 0) LIMIT 1",
    )
  ).length > 0;

/** One isolate, with its database at hand. */
export async function startWithDatabase(options = {}, place = {}) {
  const { isolates, ...cluster } = await startIsolates([{ model: modelJson(), ...options }], place);
  const [worker] = isolates;
  return {
    ...worker,
    ...cluster,
    async scoreAndLog(post, query) {
      const result = await worker.score(post, query);
      await worker.control();
      return result;
    },
    /** Runs the job that prunes, `skew` from now. */
    async prune(skew = 0) {
      await cluster.rows("DELETE FROM state WHERE name = 'pruned'");
      await worker.control({ skew });
      await worker.tick();
      await worker.control({ skew: -skew });
    },
    async clear() {
      await worker.control();
      await cluster.rows("INSERT INTO lesson_changes (removed) SELECT body FROM lessons");
      await cluster.rows("DELETE FROM state WHERE name = 'relearning'");
      await cluster.empty("labels", "decisions", "hourly_counts", "lessons", "other_senders", "writers");
      // An erasure makes the isolate read what has become of the lessons.
      await worker.admin("POST", "erasures", { authorId: "nobody at all" });
      await cluster.empty("erasures", "erased_posts");
    },
  };
}
