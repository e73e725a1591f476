import { Refresher } from "./refresher.ts";
import { RuleSet } from "./rule-set.ts";

/** An isolate's copy of the rules. */
export class RuleCache {
  rules: RuleSet = new RuleSet([]);
  private version: number | undefined;
  private started = 0;
  private newest = 0;

  readonly refresher: Refresher = new Refresher("the rules", async (store) => {
    const order = ++this.started;
    const list = await store.rulesInForce(this.version);
    if (!list || order < this.newest) return;
    this.newest = order;
    this.version = list.version;
    this.rules = new RuleSet(list.rules);
  });
}
