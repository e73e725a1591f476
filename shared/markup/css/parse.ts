import type { CssNode, Rule, Selector as SelectorNode } from "css-tree";
import parse from "css-tree/parser";
import { ident } from "css-tree/utils";
import type { Values } from "./properties.ts";
import { isRead, longhandsOf } from "./properties.ts";

import { UNKNOWN } from "./values.ts";

export interface Declarations {
  normal: Values;
  important: Values;
}

/** One compound, such as `p.note`. */
export interface SelectorStep {
  /** A tag name, `.class` or `#id`. An element must have them all. */
  keys: string[];
  /** The step before it must be the parent, and not just an ancestor. */
  isChild: boolean;
}

export interface StyleRule extends Declarations {
  steps: SelectorStep[];
  specificity: number;
}

const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)/g;
const PART = /"[^"]*"|'[^']*'|[/,]|[^\s/,(]+(?:\((?:[^()]|\([^()]*\))*\))?|\S/g;
const MAX_STEPS = 8;
const MAX_NESTING = 8;

const plain = (text: string): string => (text.includes("\\") ? ident.decode(text) : text);

function declarationsOf(nodes: Iterable<CssNode>): Declarations {
  const declarations = { normal: {}, important: {} };
  for (const node of nodes) {
    if (node.type !== "Declaration" || node.value.type !== "Raw") continue;
    const property = plain(node.property).toLowerCase();
    // Any other word after the `!` makes the declaration invalid.
    const important = node.important === true || String(node.important).toLowerCase() === "important";
    if (!isRead(property) || (node.important && !important)) continue;
    const parts = plain(node.value.value.replace(COMMENT, " ")).toLowerCase().match(PART) ?? [];
    Object.assign(declarations[important ? "important" : "normal"], longhandsOf(property, parts));
  }
  return declarations;
}

/** A `style` attribute. */
export function parseDeclarations(css: string): Declarations {
  const list = parse(css, { context: "declarationList", parseValue: false });
  return declarationsOf(list.type === "DeclarationList" ? list.children : []);
}

/** Undefined for a selector that needs more than names, classes, ids and ancestors. */
function selectorOf({ children }: SelectorNode): Pick<StyleRule, "steps" | "specificity"> | undefined {
  const steps: SelectorStep[] = [{ keys: [], isChild: false }];
  let specificity = 0;
  for (const node of children) {
    const { keys } = steps[steps.length - 1];
    if (node.type === "Combinator" && (node.name === " " || node.name === ">")) {
      steps.push({ keys: [], isChild: node.name === ">" });
    } else if (node.type === "IdSelector" || node.type === "ClassSelector") {
      keys.push((node.type === "IdSelector" ? "#" : ".") + plain(node.name));
      specificity += node.type === "IdSelector" ? 1e6 : 1e3;
    } else if (node.type !== "TypeSelector") return undefined;
    else if (node.name !== "*") {
      keys.push(plain(node.name).toLowerCase());
      specificity++;
    }
  }
  return steps.length <= MAX_STEPS ? { steps, specificity } : undefined;
}

function rulesOf({ prelude, block }: Rule): StyleRule[] {
  const declarations = declarationsOf(block.children);
  if (
    prelude.type !== "SelectorList" ||
    Object.keys({ ...declarations.normal, ...declarations.important }).length === 0
  )
    return [];
  return prelude.children.toArray().flatMap((node) => {
    const selector = node.type === "Selector" ? selectorOf(node) : undefined;
    return selector ? [{ ...selector, ...declarations }] : [];
  });
}

export const ANY_SCREEN = /^\s*(?:(?:only\s+)?(?:all|screen))?\s*$/i;

const unknown = (values: Values): Values => Object.fromEntries(Object.keys(values).map((name) => [name, UNKNOWN]));

/** What is hidden on some screens only is there for other readers, so a rule for some screens can show but not hide. */
function rulesIn(nodes: Iterable<CssNode>, depth = 0): StyleRule[] {
  return [...nodes].flatMap((node) => {
    if (node.type === "Rule") return rulesOf(node);
    if (node.type !== "Atrule" || !node.block || depth === MAX_NESTING) return [];
    const [name, condition] = [node.name.toLowerCase(), node.prelude?.type === "Raw" ? node.prelude.value : ""];
    if (!/^(?:media|layer|supports|container)$/.test(name) || /^\s*print\s*$/i.test(condition)) return [];
    const rules = rulesIn(node.block.children, depth + 1);
    if (name === "layer" || (name === "media" && ANY_SCREEN.test(condition))) return rules;
    return rules.map((rule) => ({ ...rule, normal: unknown(rule.normal), important: unknown(rule.important) }));
  });
}

/** A `<style>` element's rules, in order. */
export function parseSheet(css: string): StyleRule[] {
  const sheet = parse(css, { parseValue: false, parseAtrulePrelude: false });
  return sheet.type === "StyleSheet" ? rulesIn(sheet.children) : [];
}
