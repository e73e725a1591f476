import type { ArmRates, Comparison, Overview } from "../../http/schemas/admin.ts";
import { api } from "../api.ts";
import { evidenceChart, intervals } from "../charts.ts";
import { type Child, card, h, percent, table } from "../dom.ts";

const RATES: [Exclude<keyof ArmRates, "name">, string][] = [
  ["falsePositives", "False positives: ham above probability 0.5"],
  ["misses", "Misses: spam below probability 0.5"],
  ["hamBlocked", "Ham blocked"],
  ["spamAllowed", "Spam allowed"],
  ["review", "Posts sent to review"],
];

export async function comparisonPage({ experiment, arms }: Overview): Promise<Child> {
  const { labels, pairs, arms: rates } = await api<Comparison>("GET", "comparison");
  const total = arms.reduce((sum, { weight }) => sum + weight, 0);
  return [
    pairs.map(({ arms: [first, second], wrong, sentence, evidence, needed }) =>
      card(
        `${first} against ${second}`,
        h("p", "verdict", sentence),
        h(
          "p",
          "hint",
          `Where they lean opposite ways, mistakes stand at ${first} ${wrong[0]}, ${second} ${wrong[1]}, counting each writer once. This test stays valid however often you look.`,
        ),
        evidence.length > 0 && evidenceChart(evidence, needed),
      ),
    ),
    card(
      "Mistakes on the same posts",
      h(
        "p",
        "hint",
        `From ${labels.spam} spam and ${labels.ham} ham labelled under “To review”, each weighted by its chance of being picked, with 95% intervals. Other labels train, but are not a fair sample.`,
      ),
      h(
        "div",
        "columns",
        RATES.map(([key, name]) =>
          h("div", {}, h("h4", {}, name), intervals(rates.map((arm) => [arm.name, arm[key]]))),
        ),
      ),
    ),
    card(
      `Experiment “${experiment}”`,
      table(
        ["Arm", "Variant", "Model", "Writers served"],
        arms.map(({ name, variant, model, weight }) => [
          name,
          variant,
          model,
          weight ? percent(weight / total, 0) : "shadow",
        ]),
      ),
    ),
  ];
}
