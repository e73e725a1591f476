import { once } from "node:events";
import type { Server } from "node:http";
import { createAdaptorServer } from "@hono/node-server";
import type { NodeRuntime } from "./runtime.ts";

export { NodeRuntime } from "./runtime.ts";

/** In milliseconds: between jobs, and after one that failed. */
const TICK = 1000;
const TICK_AFTER_FAILURE = 30_000;
/** Longer than a proxy keeps an idle connection, or it would send on one that is just being closed. */
const KEEP_ALIVE = 125_000;
/** What is not learnt again by then follows while it serves. */
const LEARNING_AT_START = 1200;
/** On stopping, a request that is still arriving gets this long. */
const GRACE = 5000;

/** Serves, and runs the jobs. What it gives stops it, once every request is answered and all deferred work is done. */
export async function listen(runtime: NodeRuntime, host: string, port: number): Promise<() => Promise<void>> {
  let isStopping = false;
  const server = createAdaptorServer({
    async fetch(request, { outgoing }) {
      const response = await runtime.fetch(request);
      if (isStopping) outgoing.setHeader("Connection", "close");
      return response;
    },
    // For a request of HTTP/1.0 that names no host, as a load balancer's check may be.
    hostname: "localhost",
    serverOptions: { keepAliveTimeout: KEEP_ALIVE },
  }) as Server;
  // Verdicts go on without the database, as on a full disk.
  await runtime.load(LEARNING_AT_START).catch((error) => console.error("could not load the rules and labels", error));
  await once(server.listen(port, host), "listening");

  let timer = setTimeout(tick, TICK);
  async function tick(): Promise<void> {
    const pause = await runtime.runDueJob().then(
      () => TICK,
      (error) => {
        console.error("a scheduled job failed", error);
        return TICK_AFTER_FAILURE;
      },
    );
    if (!isStopping) timer = setTimeout(tick, pause);
  }

  return async () => {
    isStopping = true;
    clearTimeout(timer);
    const impatience = setTimeout(() => server.closeAllConnections(), GRACE);
    await once(server.close(), "close");
    clearTimeout(impatience);
    await runtime.close();
  };
}
