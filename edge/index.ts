export { createWorker, type WorkerOptions } from "./cloudflare/worker.ts";
export type { ConfigInput } from "./settings/config.ts";
