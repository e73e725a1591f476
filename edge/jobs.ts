// The work that no request asks for.
import type { Runtime } from "./http/context.ts";
import { learnWhile } from "./moderation/learn.ts";
import { WEBHOOK_SECRET } from "./settings/keys.ts";
import { sendWebhooks } from "./webhook/sender.ts";

const ROUNDS_OF_LEARNING = 3;

/** Does the first job that has work, and no other, since a tick on Cloudflare's free plan has 10 ms. */
export async function runDueJob({ filter, store, keys }: Omit<Runtime, "defer">, now: number): Promise<void> {
  if (!store) return;
  const { pruner, config, experiment } = filter;
  await store.noteServing(experiment.servedModels, now);
  await store.countArmsIfDue(now);
  if (await pruner.isDue(store, now)) return pruner.prune(store, now);
  if (config.webhookUrl && (await sendWebhooks(store, config.webhookUrl, keys[WEBHOOK_SECRET])).tried > 0) return;
  await learnWhile(filter, store, (rounds) => rounds < ROUNDS_OF_LEARNING);
}
