import type { JSX } from "preact";
import { percent } from "../../../shared/base/percent.ts";
import type { ModelCard, ModelHistory, Overview } from "../../http/schemas/reports.ts";
import { SignedBars } from "../components/charts.tsx";
import { Card, Fold, Table } from "../components/controls.tsx";
import { api } from "../state/api.ts";
import { changes } from "../state/saving.ts";
import { useShared } from "../state/shared-value.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { ago, dateAndTime, number } from "../words.ts";
import type { PageProps } from "./page.ts";

function serviceOf(id: string, arms: Overview["arms"]): string {
  const total = arms.reduce((sum, { weight }) => sum + weight, 0);
  const served = arms.filter(({ model, weight }) => model === id && weight > 0);
  if (served.length === 0) return "It scores in shadow, and answers nobody";
  return `It is served ${served.map(({ variant, weight }) => `as ${variant.toUpperCase()} to ${percent(weight / total, 0)} of writers`).join(", and ")}`;
}

function ModelCards({ card, service }: { card: ModelCard; service: string }): JSX.Element {
  const { id, provenance, variants, starter, words, alphas, topics } = card;
  const { spam, ham, unlabelled, folds, trainer, preset } = provenance;
  const row = (name: string, share: (variant: typeof variants.psvm) => number): string[] => [
    name,
    percent(share(variants.psvm), 2),
    percent(share(variants.plr), 2),
  ];
  return (
    <>
      <Card title={`Model ${id}`}>
        <p>
          <b>{service}</b>
        </p>
        {starter && (
          <p>This is a starter model: it holds what looks bad, and blocks only what your labels or rules back.</p>
        )}
        <p class="hint">{`It learnt from ${number(spam)} spam, ${number(ham)} real and ${number(unlabelled)} unlabelled posts. These figures are from ${folds}-fold cross-validation on them.`}</p>
        <Table
          name="Quality"
          head={["Share", "PSVM", "PLR"]}
          rows={[
            row("Real posts blocked", ({ quality }) => quality.hamBlocked / ham),
            row("…at most, 95% sure", ({ falsePositiveBound }) => falsePositiveBound),
            row("Spam published", ({ quality }) => quality.spamAllowed / spam),
            row("Posts held", ({ quality }) => quality.review / (spam + ham)),
          ]}
        />
        <Fold title="The mathematics">
          <p class="hint">{`${number(words)} words. Trained by ${trainer} with the ${preset} preset.`}</p>
          <Table
            name="Weights"
            head={["Measure", "PSVM", "PLR"]}
            rows={[
              ["AUC", variants.psvm.quality.auc.toFixed(4), variants.plr.quality.auc.toFixed(4)],
              row("Errors at 0.5", ({ quality }) => quality.errors / (spam + ham)),
              ...alphas.map(({ partition, psvm, plr }) => [`α of ${partition}`, psvm.toFixed(2), plr.toFixed(2)]),
            ]}
          />
        </Fold>
      </Card>
      <Card title="Topics, from the most spam-like">
        <div class="topics">
          <SignedBars values={topics.map((topic) => [topic.words.slice(0, 8).join(" "), topic.lean])} />
        </div>
      </Card>
    </>
  );
}

function History({ served, retraining }: ModelHistory): JSX.Element {
  return (
    <Card title="Retraining">
      {retraining ? (
        <>
          <p>{`It last ran ${ago(retraining.at)}. ${retraining.text.split("\n")[0]}`}</p>
          {retraining.text.includes("\n") && <pre>{retraining.text.replace(/.*\n/, "")}</pre>}
        </>
      ) : (
        <p>
          It has not run yet. Start the server with <code>--retrain</code>, or on Cloudflare turn on the nightly
          workflow.
        </p>
      )}
      <ul class="lines" aria-label="Models served">
        {served.map(({ models, from }, i) => (
          <li key={from}>
            <div>
              <code>{models.join(", ")}</code>
              <span class="hint">{`Served from ${dateAndTime(from)} until ${i > 0 ? dateAndTime(served[i - 1].from) : "now"}`}</span>
            </div>
          </li>
        ))}
      </ul>
      {served.length > 1 && (
        <p class="hint">
          To go back on your own server, copy a file from <code>.splogsieve/models/</code> over <code>model.json</code>.
          That folder has the last five models that retraining replaced, each under its id. On Cloudflare, run{" "}
          <code>npx wrangler rollback</code>.
        </p>
      )}
    </Card>
  );
}

export function ModelPage({ overview: { models, arms } }: PageProps): JSX.Element {
  // Without a database there is no date, and the rest still shows.
  const history = useLoaded("models", () => api<ModelHistory>("GET", "models"), useShared(changes)).value;
  const sinceOf = (id: string): string => (history?.since[id] ? `, since ${dateAndTime(history.since[id])}.` : ".");
  return (
    <>
      {history && <History {...history} />}
      {models.map((card) => (
        <ModelCards key={card.id} card={card} service={serviceOf(card.id, arms) + sinceOf(card.id)} />
      ))}
    </>
  );
}
