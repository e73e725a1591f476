import { Worker } from "node:worker_threads";
import { builtFile } from "../package-files.ts";
import type { Advance } from "../progress.ts";
import { type TaskInput, type TaskMessage, type TaskName, type TaskOutput, tasks } from "./tasks.ts";

export interface Pool {
  readonly threads: number;
  /** Outputs come in the order of the inputs. The first `threads` inputs run at the same time. */
  map<Name extends TaskName>(name: Name, inputs: TaskInput<Name>[], advance: Advance): Promise<TaskOutput<Name>[]>;
}

function runOn(worker: Worker, name: TaskName, input: unknown, advance: Advance): Promise<unknown> {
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

/** With one thread, the work runs on the caller's. */
export async function withPool<T>(threads: number, use: (pool: Pool) => Promise<T>): Promise<T> {
  const workers = threads > 1 ? Array.from({ length: threads }, () => new Worker(builtFile("thread.js"))) : [];
  const map = async <Name extends TaskName>(
    name: Name,
    inputs: TaskInput<Name>[],
    advance: Advance,
  ): Promise<TaskOutput<Name>[]> => {
    if (workers.length === 0) return inputs.map((input) => tasks[name](input as never, advance) as TaskOutput<Name>);
    const outputs: TaskOutput<Name>[] = [];
    let next = 0;
    const drain = async (worker: Worker): Promise<void> => {
      while (next < inputs.length) {
        const index = next++;
        outputs[index] = (await runOn(worker, name, inputs[index], advance)) as TaskOutput<Name>;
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
