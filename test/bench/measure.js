import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const report = (name, figure) => console.log(`  ${name.padEnd(44)} ${figure}`);
export const times = (ratio) => `${ratio.toFixed(2)}×`;
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median, and the least and the most. */
export const spread = (ratios) =>
  `${times(median(ratios))} (${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)})`;

/**
 * Runs each of `measures` once a round, in an order that turns round, so that the machine's changing speed falls on all
 * alike. A ratio is taken within each round.
 */
export async function alternate(rounds, measures) {
  const names = Object.keys(measures);
  const runs = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const name of round % 2 ? names.toReversed() : names) runs[name].push(await measures[name]());
  return {
    median: (name) => median(runs[name]),
    ratio: (over, under) => spread(runs[over].map((value, round) => value / runs[under][round])),
  };
}

export async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function command(program, args, env) {
  const start = performance.now();
  const { status, error, stdout, stderr } = spawnSync(program, args.map(String), {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    env: { ...process.env, ...env },
  });
  if (status !== 0)
    throw new Error(
      `${program} failed; docs/performance.md says how to install the peers.\n${error?.message ?? stderr}`,
    );
  return { stdout, stderr, seconds: (performance.now() - start) / 1000 };
}

/** A Python script that stays loaded, and answers each line with a number. */
export function startPeer(python, script, ...args) {
  const child = spawn(python, ["-u", `test/bench/${script}`, ...args], { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async ask(line) {
      child.stdin.write(`${line}\n`);
      const { done, value } = await answers.next();
      if (done) throw new Error(`${script} failed; docs/performance.md says how to install the peers.`);
      return Number(value);
    },
    stop: () => child.stdin.end(),
  };
}

export const PRINT_PEAK =
  "data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";
/** In megabytes. */
export const peakIn = (stderr) => Number([...stderr.matchAll(/peak (\d+)/g)].at(-1)[1]) / 1024;

/** A whole default `splogsieve train`. */
export function trainByCli(corpus, out) {
  const { seconds, stderr } = command(process.execPath, [
    "--import",
    PRINT_PEAK,
    "dist/cli.js",
    "train",
    corpus,
    "--out",
    out,
  ]);
  return { seconds, peakMegabytes: peakIn(stderr) };
}

/** The corpus's model, trained on first use. */
export function modelOf(bench) {
  if (!bench.modelPath) {
    bench.modelPath = join(bench.scratch, "model.json");
    trainByCli(bench.paths.train, bench.modelPath);
  }
  return JSON.parse(readFileSync(bench.modelPath, "utf8"));
}

/** `count` different texts of `bytes` bytes each, cut from the rows' contents run together. */
export function textsOfSize(rows, bytes, count) {
  let all = Buffer.from(rows.map(({ content }) => content).join("\n\n"));
  while (all.length < 2 * bytes) all = Buffer.concat([all, all]);
  return Array.from({ length: count }, (_, i) => {
    const start = Math.floor((i * (all.length - bytes)) / count);
    return all.toString("utf8", start, start + bytes);
  });
}
