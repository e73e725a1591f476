import type { Rule, StoredRule } from "../store/records.ts";
import { required } from "../store/store.ts";
import type { Moderation } from "./moderation.ts";
import { normalisedRule } from "./rule-values.ts";

/** Every isolate reads them all. */
const MAX_RULES = 2000;

export class TooManyRules extends Error {}

/** The rule holds for this isolate's next verdict. */
export async function addRule({ store, ruleCache, workspaces }: Moderation, given: Rule): Promise<StoredRule> {
  const rule = { ...workspaces.lend((workspace) => normalisedRule(given, workspace)), at: new Date().toISOString() };
  const added = await required(store).addRule(rule, MAX_RULES);
  if (!added)
    throw new TooManyRules(`There are ${MAX_RULES} rules already. Delete some, and label those posts in their place.`);
  await ruleCache.refresher.reload(required(store));
  return added;
}

/** False if there is no such rule. */
export async function deleteRule({ store, ruleCache }: Moderation, id: string): Promise<boolean> {
  if (!(await required(store).deleteRule(id))) return false;
  await ruleCache.refresher.reload(required(store));
  return true;
}
