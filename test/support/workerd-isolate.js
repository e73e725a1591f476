// The built Worker, under a test's control.
import { createWorker } from "../../dist/edge.js";
import { answerControl, state, withFaults } from "./controls.js";

async function counted(run) {
  const result = await withFaults(run);
  for (const { meta } of [result].flat()) {
    state.rowsRead += meta.rows_read;
    state.rowsWritten += meta.rows_written;
    meta.size_after = state.size ?? meta.size_after;
  }
  return result;
}

const watched = (real) => ({
  real,
  bind: (...values) => watched(real.bind(...values)),
  all: () => counted(() => real.all()),
});

export function controlledWorker(options) {
  const worker = createWorker(options);
  let pending = 0;
  let DB;
  return {
    async fetch(request, env, context) {
      DB ??= {
        prepare: (sql) => watched(env.DB.prepare(sql)),
        batch: (list) => counted(() => env.DB.batch(list.map(({ real }) => real))),
      };
      const waitUntil = (work) => {
        pending++;
        context.waitUntil(work.finally(() => pending--));
      };
      const answer = await answerControl(request, {
        async finishWork() {
          while (pending > 0) await scheduler.wait(2);
        },
        tick: () => worker.scheduled({ scheduledTime: Date.now() }, { ...env, DB }),
      });
      return answer ?? worker.fetch(request, { ...env, DB }, { waitUntil });
    },
  };
}
