import type { JSX } from "preact";
import { percent } from "../../../shared/base/percent.ts";
import type { Estimate } from "../../../shared/base/statistics.ts";
import type { Verdict } from "../../../shared/scoring/verdict.ts";
import { VERDICTS } from "../../../shared/scoring/verdict.ts";
import { number, shortDate, VERDICT_WORDS } from "../words.ts";

const share = (value: number): string => `${(100 * value).toFixed(2)}%`;

/** Bars that grow right for spam and left for ham. */
export function SignedBars({ values }: { values: [name: string, value: number][] }): JSX.Element {
  const reach = 2 * Math.max(1, ...values.map(([, value]) => Math.abs(value)));
  return (
    <div class="bars">
      {values.map(([name, value]) => (
        <div key={name}>
          <bdi>{name}</bdi>
          <svg height="16" aria-hidden="true">
            <rect
              class={value > 0 ? "spam" : "allow"}
              x={share(0.5 + Math.min(0, value) / reach)}
              width={share(Math.abs(value) / reach)}
              y="2"
              height="12"
              rx="2"
            />
            <line class="axis" x1="50%" x2="50%" y2="16" />
          </svg>
          <span class="figure">{`${value > 0 ? "+" : ""}${value.toFixed(2)}`}</span>
        </div>
      ))}
    </div>
  );
}

const isEstimated = ({ low, high }: Estimate): boolean => high - low < 1;

/** A dot for each estimate and a line for its interval, on one scale from zero. */
export function Intervals({ estimates }: { estimates: [name: string, estimate: Estimate][] }): JSX.Element {
  const reach = 1.08 * Math.max(0.01, ...estimates.map(([, estimate]) => (isEstimated(estimate) ? estimate.high : 0)));
  const at = (value: number): string => share(0.04 + value / reach);
  return (
    <div class="bars">
      {estimates.map(([name, estimate]) => {
        const { value, low, high } = estimate;
        return (
          <div key={name}>
            <span>{name}</span>
            <svg height="16" aria-hidden="true">
              <line class="axis" x1={at(0)} x2={at(0)} y2="16" />
              {isEstimated(estimate) && <line class="range" x1={at(low)} x2={at(high)} y1="8" y2="8" />}
              {isEstimated(estimate) && <circle class="dot" cx={at(value)} cy="8" r="5" />}
            </svg>
            <span class="figure">
              {isEstimated(estimate) ? percent(value) : "no estimate"}
              {isEstimated(estimate) && high > low && <small>{` ${percent(low)}–${percent(high)}`}</small>}
            </span>
          </div>
        );
      })}
    </div>
  );
}

interface PlotProps {
  name: string;
  /** From the bottom, each with its height as a share of the plot's. */
  ticks: [text: string, height: number][];
  /** Spread evenly along the bottom. */
  times: string[];
  children: preact.ComponentChildren;
}

/** Its labels are not drawn in the picture, so they keep their size at any width. */
function Plot({ name, ticks, times, children }: PlotProps): JSX.Element {
  return (
    <div class="plot" role="img" aria-label={name}>
      <div class="ticks">
        {ticks.map(([text, height]) => (
          <span key={text} style={{ bottom: share(height) }}>
            {text}
          </span>
        ))}
      </div>
      <svg height="160" aria-hidden="true">
        {ticks.map(([text, height]) => (
          <line key={text} class="grid" x2="100%" y1={share(1 - height)} y2={share(1 - height)} />
        ))}
        {children}
      </svg>
      <div class="times">
        {[...new Set(times)].map((time) => (
          <span key={time}>{time}</span>
        ))}
      </div>
    </div>
  );
}

export interface Period extends Record<Verdict, number> {
  name: string;
}

export function VerdictColumns({ periods }: { periods: Period[] }): JSX.Element {
  const most = Math.max(2, ...periods.map(({ allow, review, spam }) => allow + review + spam));
  const power = 10 ** Math.floor(Math.log10(most));
  const top = 2 * power * Math.ceil(most / (2 * power));
  const times = [0, 0.5, 1].map((along) => periods[Math.round(along * (periods.length - 1))].name);
  return (
    <>
      <Plot
        name="Posts by verdict over time. The table below has the figures."
        ticks={[0, 0.5, 1].map((height) => [number(height * top), height])}
        times={times}
      >
        {periods.map((period, i) => {
          let below = 0;
          // The small ones lie on the axis, where a change shows best.
          return (["review", "spam", "allow"] as const).map((verdict) => {
            below += period[verdict];
            return (
              <rect
                key={period.name + verdict}
                class={verdict}
                x={share((i + 0.1) / periods.length)}
                width={share(0.8 / periods.length)}
                y={share(1 - below / top)}
                height={share(period[verdict] / top)}
              >
                <title>{`${period.name}: ${number(period[verdict])} ${VERDICT_WORDS[verdict].toLowerCase()}`}</title>
              </rect>
            );
          });
        })}
      </Plot>
      <p class="legend">
        {VERDICTS.map((verdict) => (
          <span key={verdict} class={verdict}>
            {VERDICT_WORDS[verdict]}
          </span>
        ))}
      </p>
    </>
  );
}

/** Evidence by day on a log scale, against the level that names a winner. */
export function EvidenceChart({
  days,
  needed,
}: {
  days: { day: string; value: number }[];
  needed: number;
}): JSX.Element {
  const logs = [0, ...days.map(({ value }) => Math.log10(value))];
  const [least, most] = [Math.floor(Math.min(-1, ...logs)), Math.ceil(Math.max(Math.log10(needed) + 0.1, ...logs))];
  const height = (log: number): number => (log - least) / (most - least);
  const [x, y] = [(i: number): string => share(i / days.length), (log: number): string => share(1 - height(log))];
  const step = Math.ceil((most - least) / 4);
  const powers = Array.from({ length: Math.floor((most - least) / step) + 1 }, (_, i) => least + i * step);
  const ticks = powers.map((power): [string, number] => [
    power > 3 ? `1e${power}` : String(Number((10 ** power).toPrecision(1))),
    height(power),
  ]);
  const bar = y(Math.log10(needed));
  return (
    <>
      <p class="hint">
        How many times likelier the mistakes are if one arm is better. {needed.toFixed(0)}, the dashed line, names a
        winner.
      </p>
      <Plot
        name={`Evidence by day, now ${days.at(-1)?.value.toPrecision(2)}`}
        ticks={ticks}
        times={["start", shortDate(days[days.length - 1].day, "UTC")]}
      >
        <line class="axis dashed" x2="100%" y1={bar} y2={bar} />
        {days.map(({ day, value }, i) => (
          <g key={day}>
            <line class="range" x1={x(i)} y1={y(logs[i])} x2={x(i + 1)} y2={y(logs[i + 1])} />
            <circle class="dot" cx={x(i + 1)} cy={y(logs[i + 1])} r="4">
              <title>{`${day}: ${value.toPrecision(3)}`}</title>
            </circle>
          </g>
        ))}
      </Plot>
    </>
  );
}
