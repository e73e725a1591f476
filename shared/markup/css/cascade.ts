import type { Declarations, SelectorStep, StyleRule } from "./parse.ts";
import { parseDeclarations, parseSheet } from "./parse.ts";
import type { Values } from "./properties.ts";

/** What selectors can tell of an element. */
export interface Selectable {
  /** Its name, each `.class` and its `#id`. */
  keys: readonly string[];
  parent: Selectable | undefined;
}

// Past these a post's further styles are not applied, so that it cannot take unbounded time. Its text is then read as shown.
const MAX_CSS_LENGTH = 100_000;
const MAX_STYLE_LENGTH = 5000;
const MAX_STEPS = 500_000;
const ANY = "*";

/** Which of a post's declarations win for each of its elements. */
export class Cascade {
  /** By the first key of their last step. */
  private readonly rules = new Map<string, (StyleRule & { order: number })[]>();
  private readonly parsed = new Map<string, Declarations>();
  private ruleCount = 0;
  private lengthLeft = MAX_CSS_LENGTH;
  private stepsLeft = MAX_STEPS;

  get hasRules(): boolean {
    return this.ruleCount > 0 && this.stepsLeft > 0;
  }

  addSheet(css: string): void {
    if (!this.affords(css)) return;
    for (const rule of parseSheet(css)) {
      const key = rule.steps[rule.steps.length - 1].keys[0] ?? ANY;
      const rules = this.rules.get(key) ?? [];
      rules.push({ ...rule, order: this.ruleCount++ });
      this.rules.set(key, rules);
    }
  }

  /** `hints` come from attributes such as `bgcolor`, and lose to all CSS. Undefined if nothing applies. */
  valuesFor(element: Selectable, hints: Values | undefined, style: string | undefined): Values | undefined {
    const winners: Declarations[] = this.hasRules ? this.matching(element) : [];
    const inline = style ? this.inline(style) : undefined;
    if (inline) winners.push(inline);
    if (winners.length === 0) return hints;
    const values = { ...hints };
    for (const { normal } of winners) Object.assign(values, normal);
    for (const { important } of winners) Object.assign(values, important);
    return values;
  }

  private affords(css: string): boolean {
    if (css.length > this.lengthLeft) return false;
    this.lengthLeft -= css.length;
    return true;
  }

  private inline(style: string): Declarations | undefined {
    if (!this.parsed.has(style) && style.length <= MAX_STYLE_LENGTH && this.affords(style))
      this.parsed.set(style, parseDeclarations(style));
    return this.parsed.get(style);
  }

  /** The weakest first. */
  private matching(element: Selectable): StyleRule[] {
    const matched: (StyleRule & { order: number })[] = [];
    for (const key of [ANY, ...element.keys])
      for (const rule of (this.stepsLeft > 0 && this.rules.get(key)) || [])
        if (this.matches(rule.steps, rule.steps.length - 1, element)) matched.push(rule);
    return matched.length > 1 ? matched.sort((a, b) => a.specificity - b.specificity || a.order - b.order) : matched;
  }

  private matches(steps: SelectorStep[], at: number, element: Selectable): boolean {
    const { keys, isChild } = steps[at];
    if (this.stepsLeft-- <= 0 || !keys.every((key) => element.keys.includes(key))) return false;
    if (at === 0) return true;
    for (let above = element.parent; above && this.stepsLeft > 0; above = isChild ? undefined : above.parent)
      if (this.matches(steps, at - 1, above)) return true;
    return false;
  }
}
