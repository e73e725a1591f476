import { fetch } from "miniflare";

/** V8's inspector for one Worker of a Miniflare that was started with `inspectorPort`. */
export async function inspectorOf(miniflare, name = "") {
  const { host } = await miniflare.getInspectorURL();
  const { webSocket } = await fetch(`http://${host}/core:user:${name}`, { headers: { Upgrade: "websocket" } });
  webSocket.accept();
  const waiting = [];
  webSocket.addEventListener("message", ({ data }) => {
    const { id, result } = JSON.parse(data);
    waiting[id]?.(result);
  });
  const call = (method, params) =>
    new Promise((resolve) => webSocket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params })));
  return {
    close: () => webSocket.close(),
    async megabytes() {
      const { usedSize, backingStorageSize } = await call("Runtime.getHeapUsage");
      return (usedSize + backingStorageSize) / 1e6;
    },
    /** The time that this isolate's own code and its garbage collector run for, without the database's. */
    async milliseconds(work) {
      await call("Profiler.enable");
      await call("Profiler.setSamplingInterval", { interval: INTERVAL });
      await call("Profiler.start");
      await work();
      const { nodes, samples, timeDeltas } = (await call("Profiler.stop")).profile;
      const idle = nodes.filter(({ callFrame }) => /^\((idle|program)\)$/.test(callFrame.functionName));
      const isBusy = (i) => !idle.some(({ id }) => id === samples[i]);
      // No samples are taken while the isolate waits, so the first after a wait has the whole gap before it.
      return timeDeltas.reduce((sum, delta, i) => sum + (isBusy(i) ? Math.min(delta, 1.2 * INTERVAL) : 0), 0) / 1000;
    },
  };
}

/** In microseconds. */
const INTERVAL = 1000;
