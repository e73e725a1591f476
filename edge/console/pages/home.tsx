import type { JSX } from "preact";
import { percent } from "../../../shared/base/percent.ts";
import { HOUR } from "../../../shared/base/time.ts";
import type { Summary } from "../../http/schemas/reports.ts";
import type { Period } from "../components/charts.tsx";
import { VerdictColumns } from "../components/charts.tsx";
import { Card, Fold, Pending, Table } from "../components/controls.tsx";
import { linkTo } from "../state/address.ts";
import { api } from "../state/api.ts";
import { useAgreeingCounts } from "../state/counts.ts";
import { changes } from "../state/saving.ts";
import { useShared } from "../state/shared-value.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { ago, number, plural, shortDate } from "../words.ts";
import type { PageProps } from "./page.ts";

const MAX_HOURS = 48;
const MIN_HOURS = 24;

/** By the moderator's own days, or by hours while there are few. */
function periodsOf(hours: Summary["hours"]): Period[] {
  const now = Math.floor(Date.now() / HOUR) * HOUR;
  const first = Math.min(now - (MIN_HOURS - 1) * HOUR, ...hours.map(({ hour }) => Date.parse(hour)));
  const nameOf = (time: number): string =>
    now - first < MAX_HOURS * HOUR
      ? new Date(time).toLocaleString("en", { weekday: "short", hour: "numeric" })
      : shortDate(time);
  const counted = new Map(hours.map((one) => [Date.parse(one.hour), one]));
  const periods = new Map<string, Period>();
  for (let time = first; time <= now; time += HOUR) {
    const name = nameOf(time);
    const period = periods.get(name) ?? { name, allow: 0, review: 0, spam: 0 };
    for (const verdict of ["allow", "review", "spam"] as const) period[verdict] += counted.get(time)?.[verdict] ?? 0;
    periods.set(name, period);
  }
  return [...periods.values()];
}

function Tile({ count, name, note, href }: { count: number; name: string; note?: string; href: string }): JSX.Element {
  return (
    <a class="tile" href={href}>
      <b>{number(count)}</b>
      {name}
      <small>{note}</small>
    </a>
  );
}

/** A post that nobody labelled is taken to have had the right verdict, and a held one counts for neither class. */
function mistakesSentence(
  { hamBlocked, spamPublished, heldHam, heldSpam }: Summary["corrections"],
  allow: number,
  spam: number,
): string {
  const share = (wrong: number, right: number, name: string): string =>
    wrong > 0 ? ` (${percent(wrong / (wrong + Math.max(0, right)), 2)} of ${name})` : "";
  const blocked = plural(hamBlocked, "real post") + share(hamBlocked, allow - spamPublished + heldHam, "real posts");
  const published = plural(spamPublished, "spam post") + share(spamPublished, spam - hamBlocked + heldSpam, "spam");
  return `As far as labels show, it blocked ${blocked} and published ${published}.`;
}

export function HomePage({ overview }: PageProps): JSX.Element {
  const summary = useLoaded("summary", () => api<Summary>("GET", "summary"), useShared(changes));
  const lists = summary.value?.waiting;
  useAgreeingCounts(lists, lists && { held: lists.held.count, proposed: lists.proposed.count }, summary.reload);
  if (!summary.value) return <Pending of={summary} />;
  const { days, hours, waiting, corrections, warnings } = summary.value;
  const periods = periodsOf(hours);
  const [allow, review, spam] = (["allow", "review", "spam"] as const).map((verdict) =>
    periods.reduce((sum, period) => sum + period[verdict], 0),
  );
  const posts = allow + review + spam;
  const backlog = (view: keyof typeof waiting, name: string): JSX.Element => {
    const { count, oldest } = waiting[view];
    return (
      <Tile
        count={count}
        name={name}
        note={oldest && `the oldest came ${ago(oldest)}`}
        href={linkTo("inbox", { view })}
      />
    );
  };
  const corrected = (count: number, name: string, verdict: string, label: string): JSX.Element => (
    <Tile count={count} name={name} href={linkTo("inbox", { view: "all", verdict, label })} />
  );
  return (
    <>
      <Pending of={summary} />
      {warnings.map((warning) => (
        <p key={warning} class="card warning" role="alert">
          {warning}
        </p>
      ))}
      <Card title="How the filter is doing">
        <p>
          {posts > 0
            ? `Of ${plural(posts, "post")} in the last ${days} days, it allowed ${percent(allow / posts)}, held ${percent(review / posts)} and blocked ${percent(spam / posts)}. ${mistakesSentence(corrections, allow, spam)}`
            : `No post has come in the last ${days} days.`}
        </p>
      </Card>
      <Card title="Waiting for a moderator">
        <div class="tiles">
          {backlog("held", "held")}
          {backlog("proposed", "to confirm")}
          {backlog("sample", "in the sample")}
        </div>
        {!overview.tellsHost && (
          <p class="hint">No webhook is set, so a label here does not publish or remove the post on your host.</p>
        )}
      </Card>
      <Card title="Posts by verdict">
        <VerdictColumns periods={periods} />
        <Fold title="As a table">
          <Table
            name="Posts by verdict"
            head={["When", "Allowed", "Held", "Blocked"]}
            rows={periods
              .toReversed()
              .map(({ name, allow, review, spam }) => [name, ...[allow, review, spam].map(number)])}
          />
        </Fold>
      </Card>
      <Card title={`Corrections in the last ${days} days`}>
        <div class="tiles">
          {corrected(corrections.hamBlocked, "blocked, and not spam", "spam", "ham")}
          {corrected(corrections.spamPublished, "allowed, and spam", "allow", "spam")}
          {corrected(corrections.heldHam, "held, and not spam", "review", "ham")}
          {corrected(corrections.heldSpam, "held, and spam", "review", "spam")}
        </div>
        {corrections.others > 0 && (
          <p class="hint">{`${plural(corrections.others, "other label")} agreed with the verdict, or came on a post that was never scored.`}</p>
        )}
      </Card>
    </>
  );
}
