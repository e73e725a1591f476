import type { NewRule, ShownRule } from "../../http/schemas/rules.ts";
import { api } from "./api.ts";
import { changes, countUp } from "./saving.ts";

export async function addRule({ action, kind, value, blog, note, expires }: NewRule): Promise<ShownRule> {
  const rule = await api<ShownRule>("POST", "rules", { action, kind, value, blog, note, expires });
  countUp(changes);
  return rule;
}

export async function deleteRule({ id }: ShownRule): Promise<void> {
  await api("DELETE", `rules/${id}`);
  countUp(changes);
}

/** Adding a rule that is there already changes its note and expiry, so to undo that is to change them back. */
export async function addRuleUndoably(given: NewRule): Promise<{ rule: ShownRule; undo(): Promise<unknown> }> {
  const { rules } = await api<{ rules: ShownRule[] }>("GET", "rules");
  const rule = await addRule(given);
  const earlier = rules.find(({ id }) => id === rule.id);
  return { rule, undo: () => (earlier ? addRule({ note: "", ...earlier }) : deleteRule(rule)) };
}
