import { once } from "node:events";
import cliProgress from "cli-progress";
import type { Progress } from "./progress.ts";

/** Messages go to standard error, so that standard output holds only data. */
export function tell(message: string): void {
  process.stderr.write(`${message}\n`);
}

/** A post's text on one line, without the control characters that could drive a terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]+/gu, " ");
}

export async function printLine(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, "drain");
}

/** A bar for each stage. In a log, a line when the stage starts and ends, and every ten seconds between. */
export const progressBars: Progress = (stage, total) => {
  const bar = new cliProgress.SingleBar(
    {
      format: `${stage.padEnd(16)} {bar} {percentage}% {duration_formatted}`,
      barsize: 30,
      noTTYOutput: true,
      notTTYSchedule: 10_000,
      stopOnComplete: true,
      linewrap: true,
    },
    cliProgress.Presets.shades_classic,
  );
  bar.start(total, 0);
  return (steps) => bar.increment(steps);
};

/** Columns padded to one width: the first to the left, the rest to the right. */
export function table(rows: (string | number)[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  const pad = (cell: string | number, column: number): string =>
    column ? String(cell).padStart(widths[column]) : String(cell).padEnd(widths[0]);
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export function percent(share: number, digits = 2): string {
  return `${(100 * share).toFixed(digits)}%`;
}
