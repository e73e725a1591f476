import { digestPosts } from "../digest.ts";
import { fitPartition } from "../fit-partition.ts";
import { runSweeps } from "../lda/sweeps.ts";

/** The work that can go to another thread. Each is a pure function of its input. */
export const tasks = { digestPosts, runSweeps, fitPartition };

export type TaskName = keyof typeof tasks;
export type TaskInput<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[0];
export type TaskOutput<Name extends TaskName> = ReturnType<(typeof tasks)[Name]>;
export type TaskMessage = { steps: number } | { output: unknown };
