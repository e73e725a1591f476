// The entry of a pool's threads.
import { acceptTasks } from "../base/pool.ts";
import { partitionTask } from "../fit/fit-partition.ts";
import { sweepsTask } from "../lda/sweeps.ts";
import { extractTask } from "../prepare/extract-features.ts";

acceptTasks([extractTask, sweepsTask, partitionTask]);
