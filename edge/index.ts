export { createWorker, type WorkerOptions } from "./app.ts";
