export { createWorker, type WorkerOptions } from "./app.ts";
export type { ConfigInput } from "./settings/config.ts";
