import type { JSX } from "preact";
import { percent } from "../../../shared/base/percent.ts";
import type { ArmRates, Pair, ShownComparison } from "../../http/schemas/reports.ts";
import { EvidenceChart, Intervals } from "../components/charts.tsx";
import { Card, Pending, Table } from "../components/controls.tsx";
import { linkTo } from "../state/address.ts";
import { api } from "../state/api.ts";
import { counts, refreshCounts } from "../state/counts.ts";
import { changes } from "../state/saving.ts";
import { useShared } from "../state/shared-value.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { number, plural } from "../words.ts";

const RATES: Record<Exclude<keyof ArmRates, "name">, string> = {
  hamBlocked: "Real writers' posts blocked",
  spamAllowed: "Spam published",
  review: "Posts held, counted in the log",
  falsePositives: "Real writers' posts above probability 0.5",
  misses: "Spam below probability 0.5",
};
const SHORT_ID = 8;
const STRATA = {
  held: "held posts",
  disputed: "posts on which the arms disagree",
  blocked: "blocked posts",
  allowed: "allowed posts",
};

function Rates({ rates }: { rates: ArmRates[] }): JSX.Element {
  return (
    <div class="columns">
      {Object.entries(RATES).map(([key, name]) => (
        <div key={key}>
          <h3>{name}</h3>
          <Intervals estimates={rates.map((arm) => [arm.name, arm[key as keyof typeof RATES]])} />
        </div>
      ))}
    </div>
  );
}

function remainingSentence({ labels, days, isLeast }: NonNullable<Pair["remaining"]>): string {
  const amount = `${isLeast ? "At least" : "If the lead holds, about"} ${plural(labels, "more label")} on posts where they lean opposite ways`;
  return `${amount} would name a winner${days ? `: ${isLeast ? "at least" : "about"} ${plural(days, "day")} at this pace` : ". No such post has come yet"}.`;
}

function PairCard({ pair }: { pair: Pair }): JSX.Element {
  const {
    arms,
    sentence,
    wrong,
    repeatedWriters,
    remaining,
    evidence,
    needed,
    posts,
    labels,
    addsUp,
    otherModels,
    unsampled,
    rates,
  } = pair;
  const { held, sample = 0 } = useShared(counts);
  const waiting = (held ?? 0) + sample;
  const isIdle = held !== undefined && waiting === 0;
  return (
    <Card title={`${arms[0]} against ${arms[1]}`}>
      <p class="verdict">{sentence}</p>
      {remaining && isIdle && <p>There is nothing to label now. The comparison goes on as more posts come.</p>}
      {remaining && waiting > 0 && (
        <p>
          {remainingSentence(remaining)}{" "}
          <a
            href={linkTo("inbox", { view: sample > 0 ? "sample" : "held" })}
          >{`${plural(waiting, "post")} can be labelled now.`}</a>
        </p>
      )}
      <p class="hint">
        {`Where they lean opposite ways, mistakes stand at ${arms[0]} ${wrong[0]}, ${arms[1]} ${wrong[1]}. This test stays valid however often you look.`}
        {repeatedWriters > 0 && ` It counts each writer once, which leaves out ${plural(repeatedWriters, "label")}.`}
      </p>
      {evidence.length > 0 && <EvidenceChart days={evidence} needed={needed} />}
      <p class="hint">
        {`From ${plural(posts, "post")} that ${addsUp ? "both variants of any one model" : "these very models"} judged, with ${number(labels.spam)} labelled spam and ${number(labels.ham)} not spam under Held or Sample. Lines are 95% intervals.`}
        {otherModels > 0 &&
          ` ${plural(otherModels, "label")} on posts that other models judged ${otherModels === 1 ? "is" : "are"} left out.`}
      </p>
      {unsampled.length > 0 && (
        <p>{`Mistakes are not estimated until some ${unsampled.map((stratum) => STRATA[stratum]).join(", and some ")} ${isIdle ? "have come there by chance, and " : ""}are labelled${isIdle ? "" : " there"}.`}</p>
      )}
      <Rates rates={rates} />
    </Card>
  );
}

export function ComparisonPage(): JSX.Element {
  const load = async (): Promise<ShownComparison> =>
    (await Promise.all([api<ShownComparison>("GET", "comparison"), refreshCounts({ waiting: true })]))[0];
  const comparison = useLoaded("comparison", load, useShared(changes));
  if (!comparison.value) return <Pending of={comparison} />;
  const { pairs, leftOut, experiment, compared: arms } = comparison.value;
  const total = arms.reduce((sum, { weight }) => sum + weight, 0);
  const reasons: [number, string][] = [
    [
      leftOut.notSampled,
      "given outside Held and Sample. People report the arm that they were served, which would favour a shadow.",
    ],
    [leftOut.wholeWriter, "given to a whole writer, and not to the post."],
    [leftOut.otherExperiment, "from an experiment of another name."],
  ];
  return (
    <>
      <Pending of={comparison} />
      {pairs.map((pair) => (
        <PairCard key={pair.arms.join()} pair={pair} />
      ))}
      {pairs.length === 0 && (
        <Card title="One arm, with nothing to compare">
          <Rates rates={comparison.value.arms} />
        </Card>
      )}
      {reasons.some(([count]) => count > 0) && (
        <Card title="Labels that train, but do not count here">
          <ul class="reasons">
            {reasons.map(([count, why]) => count > 0 && <li key={why}>{`${number(count)} ${why}`}</li>)}
          </ul>
        </Card>
      )}
      <Card title={`The experiment “${experiment}”`}>
        <Table
          name="Arms"
          head={["Arm", "Serves", "Variant", "Model"]}
          rows={arms.map(({ name, variant, model, weight }) => [
            name,
            weight ? percent(weight / total, 0) : "shadow",
            variant,
            model.slice(0, SHORT_ID),
          ])}
        />
      </Card>
    </>
  );
}
