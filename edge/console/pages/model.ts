import type { ModelCard, Overview } from "../../http/schemas/admin.ts";
import { signedBars } from "../charts.ts";
import { type Child, card, h, percent, table } from "../dom.ts";

function modelCards({ id, provenance, variants, starter, words, alphas, topics }: ModelCard): Child {
  const { spam, ham, unlabelled, folds, trainer, preset } = provenance;
  const row = (name: string, cell: (variant: typeof variants.psvm) => string): Child[] => [
    name,
    cell(variants.psvm),
    cell(variants.plr),
  ];
  const quality = table(
    [`Out of fold, ${folds} folds`, "PSVM", "PLR"],
    [
      row("Errors at probability 0.5", ({ quality }) => percent(quality.errors / (spam + ham), 2)),
      row("AUC", ({ quality }) => quality.auc.toFixed(4)),
      row("Ham blocked", ({ quality }) => percent(quality.hamBlocked / ham, 2)),
      row("Spam allowed", ({ quality }) => percent(quality.spamAllowed / spam, 2)),
      row("Sent to review", ({ quality }) => percent(quality.review / (spam + ham), 2)),
      row("Ham blocked at most (95% sure)", ({ falsePositiveBound }) => percent(falsePositiveBound, 2)),
    ],
  );
  return [
    card(
      `Model ${id}`,
      starter &&
        h("p", {}, "This is a starter model: it holds what looks bad, and blocks only what your labels or rules back."),
      h(
        "p",
        "hint",
        `${spam} spam, ${ham} ham and ${unlabelled} unlabelled posts; ${words} words. Trained by ${trainer} with the ${preset} preset.`,
      ),
      h(
        "div",
        "columns",
        quality,
        table(
          ["α", "PSVM", "PLR"],
          alphas.map(({ partition, psvm, plr }) => [partition, psvm.toFixed(2), plr.toFixed(2)]),
        ),
      ),
    ),
    card(
      "Topics, from the most spam-like",
      h("div", "topics", signedBars(topics.map((topic) => [topic.words.slice(0, 8).join(" "), topic.lean]))),
    ),
  ];
}

export function modelPage({ models }: Overview): Child {
  return models.map(modelCards);
}
