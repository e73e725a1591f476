import { parentPort, Worker } from "node:worker_threads";
import { builtFile } from "./package-files.ts";
import type { Advance } from "./progress.ts";

/** Work that can go to another thread: a pure function of its input, known there by its name. */
export interface Task<Input, Output> {
  name: string;
  run(input: Input, advance: Advance): Output;
}

export interface Pool {
  readonly threads: number;
  /** Outputs come in the order of the inputs. The first `threads` inputs run at the same time. */
  map<Input, Output>(task: Task<Input, Output>, inputs: Input[], advance: Advance): Promise<Output[]>;
}

type TaskMessage = { steps: number } | { output: unknown };

function runOn(worker: Worker, name: string, input: unknown, advance: Advance): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const listen = (message: TaskMessage): void => {
      if ("steps" in message) advance(message.steps);
      else {
        worker.off("message", listen).off("error", reject);
        resolve(message.output);
      }
    };
    worker.on("message", listen).on("error", reject).postMessage({ name, input });
  });
}

/** A pool's thread calls this once. */
export function acceptTasks(tasks: Task<never, unknown>[]): void {
  const send = (message: TaskMessage): void => parentPort?.postMessage(message);
  parentPort?.on("message", ({ name, input }: { name: string; input: never }) => {
    const task = tasks.find((known) => known.name === name);
    if (!task) throw new Error(`the task "${name}" is not listed in cli/thread.ts`);
    send({ output: task.run(input, (steps) => send({ steps })) });
  });
}

/** With one thread, the work runs on the caller's. */
export async function withPool<T>(threads: number, use: (pool: Pool) => Promise<T>): Promise<T> {
  const workers = threads > 1 ? Array.from({ length: threads }, () => new Worker(builtFile("thread.js"))) : [];
  const map = async <Input, Output>(
    task: Task<Input, Output>,
    inputs: Input[],
    advance: Advance,
  ): Promise<Output[]> => {
    if (workers.length === 0) return inputs.map((input) => task.run(input, advance));
    const outputs: Output[] = [];
    let next = 0;
    const drain = async (worker: Worker): Promise<void> => {
      while (next < inputs.length) {
        const index = next++;
        outputs[index] = (await runOn(worker, task.name, inputs[index], advance)) as Output;
      }
    };
    await Promise.all(workers.map(drain));
    return outputs;
  };
  try {
    return await use({ threads, map });
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
