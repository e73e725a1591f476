import { once } from "node:events";
import cliProgress from "cli-progress";
import type { Progress } from "./progress.ts";

/** Posts and file names could otherwise drive the terminal, or turn its text round. In JSON the escape means the same. */
function escaped(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Messages go to standard error, so that standard output holds only data. */
export function tell(message: string): void {
  process.stderr.write(`${escaped(message)}\n`);
}

export async function printLine(line: string): Promise<void> {
  if (!process.stdout.write(`${escaped(line)}\n`)) await once(process.stdout, "drain");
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
