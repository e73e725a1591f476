// Runs inside an isolate of either runtime. It lets a test move the clock, break the database, wait for deferred work and count rows.
import { seededRandom } from "../../trainer/base/random.ts";

export const state = { skew: 0, database: "up", delay: 0, failures: [], rowsRead: 0, rowsWritten: 0, queries: 0 };

const realNow = Date.now;
Date.now = () => realNow() + state.skew;
// Which posts are sampled must not vary from run to run.
Math.random = seededRandom(1);

const pause = (ms) => new Promise((done) => setTimeout(done, ms));

/** Every call to the database goes through here. */
export async function withFaults(run) {
  if (state.database === "down") throw new Error("The database is down.");
  while (state.database === "slow") await pause(20);
  if (state.delay) await pause(state.delay);
  const fails = state.failures.shift();
  if (fails === "before") throw new Error("Network connection lost.");
  const result = await run();
  if (fails === "after") throw new Error("Network connection lost.");
  state.queries++;
  return result;
}

/** Answers the test's own two routes, or gives undefined. `skew` moves the clock on, and `now` sets it. */
export async function answerControl(request, { finishWork, tick }) {
  const { pathname } = new URL(request.url);
  if (pathname === "/tick") return Response.json((await tick()) ?? {});
  if (pathname !== "/control") return undefined;
  const { now, skew = 0, ...change } = await request.json();
  if (state.database !== "slow") await finishWork();
  const before = { ...state, now: Date.now() };
  Object.assign(state, change, {
    skew: now ? now - realNow() : state.skew + skew,
    rowsRead: 0,
    rowsWritten: 0,
    queries: 0,
  });
  return Response.json(before);
}
