import { Refresher } from "./refresher.ts";
import { RuleSet } from "./rule-set.ts";

/** An isolate's copy of the rules. */
export class RuleCache {
  rules: RuleSet = new RuleSet([]);
  private started = 0;
  private newest = 0;

  readonly refresher: Refresher = new Refresher("the rules", async (store) => {
    const order = ++this.started;
    const rules = await store.listRules();
    if (order < this.newest) return;
    this.newest = order;
    this.rules = new RuleSet(rules);
  });
}
