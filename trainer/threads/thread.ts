import { parentPort } from "node:worker_threads";
import { type TaskMessage, type TaskName, tasks } from "./tasks.ts";

const send = (message: TaskMessage): void => parentPort?.postMessage(message);

parentPort?.on("message", ({ name, input }: { name: TaskName; input: never }) => {
  send({ output: tasks[name](input, (steps) => send({ steps })) });
});
