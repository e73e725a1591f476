import type { WorkspacePool } from "../../../shared/wasm/workspace.ts";
import type { Experiment } from "../../arms/assignment.ts";
import type { LiveCopy } from "./live-copy.ts";

/** What working out a lesson takes. */
export interface Learner {
  experiment: Experiment;
  live: LiveCopy;
  workspaces: WorkspacePool;
}
