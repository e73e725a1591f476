import { modelJson } from "./data.js";
import { startIsolates } from "./isolates.js";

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
      await cluster.empty("labels", "decisions", "hourly_counts", "lessons", "stale_subjects", "other_senders");
      // An erasure makes the isolate read what has become of the lessons.
      await worker.admin("POST", "erasures", { authorId: "nobody at all" });
      await cluster.empty("erasures", "erased_posts");
    },
  };
}
