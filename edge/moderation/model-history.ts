import type { ModelHistory } from "../store/reports.ts";
import { required } from "../store/store.ts";
import type { Moderation } from "./moderation.ts";

/** A deploy may be newer than the last tick, so it is noted first. */
export async function modelHistory({ store, experiment, now }: Moderation): Promise<ModelHistory> {
  await required(store).noteServing(experiment.servedModels, now());
  return required(store).modelHistory(experiment.servedModels);
}
