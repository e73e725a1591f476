import { runSweeps } from "../lda/sweeps.ts";
import { digestPosts } from "../learn/digest.ts";
import { fitPartition } from "../learn/fit-partition.ts";

/** The work that can go to another thread. Each is a pure function of its input. */
export const tasks = { digestPosts, runSweeps, fitPartition };

export type TaskName = keyof typeof tasks;
export type TaskInput<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[0];
export type TaskOutput<Name extends TaskName> = ReturnType<(typeof tasks)[Name]>;
export type TaskMessage = { steps: number } | { output: unknown };
