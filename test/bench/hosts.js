// The console's requests and the commands, on a small host and on one a hundred times its size.
import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startCli } from "../support/cli.js";
import { KEYS } from "../support/client.js";
import { serveIn } from "../support/serve.js";
import { blogOf, growHost } from "./grown-host.js";
import { alternate, modelOf, PRINT_PEAK, peakIn, report, seconds, times } from "./measure.js";

const COPIES = { small: 1, large: 100 };

async function withHosts(bench, work) {
  modelOf(bench);
  const hosts = {};
  for (const [size, copies] of Object.entries(COPIES)) {
    const cwd = await growHost(bench, copies);
    hosts[size] = { cwd, ...(await serveIn(cwd, [])) };
  }
  await work(hosts).finally(() => Promise.all(Object.values(hosts).map((host) => host.stop())));
}

const list = (query) => (host) => host.admin("GET", `queue?brief=true&limit=100&${query}`);
const get = (path) => (host) => host.admin("GET", path);
const preview = (kind, value) => (host) => host.admin("POST", "rules/preview", { action: "deny", kind, value });

/** The searches find little or nothing, which is their slowest case. */
const REQUESTS = {
  Home: get("summary"),
  "the lists' counts": get("counts"),
  ...Object.fromEntries(
    ["held", "sample", "proposed", "spam", "allow", "all"].map((view) => [`the list ${view}`, list(`view=${view}`)]),
  ),
  "a search for a blog": list(`view=all&blog=${blogOf(7)}`),
  "a search for a link's host": list("view=all&host=nowhere.example"),
  "a search for text": list("view=all&text=xylophone"),
  "a search anywhere": list("view=all&q=xylophone"),
  "a filter by label": list("view=all&verdict=allow&label=spam"),
  "a preview of a phrase": preview("phrase", "xylophone lessons"),
  "a preview of a host": preview("host", "nowhere.example"),
  History: get("actions"),
  "suspect writers": get("writers?suspect=true"),
  rings: get("rings"),
  "the comparison": get("comparison"),
  async "a whole writer's label, and its undo"(host) {
    const { action } = await host.admin("POST", "labels", {
      post: { type: "blog-post", blog: blogOf(9), content: "" },
      label: "spam",
      wholeWriter: true,
    });
    await host.admin("DELETE", `labels/${action}`);
  },
  "an erasure's preview": (host) => host.admin("POST", "erasures/preview", { blog: blogOf(11) }),
};

export const pages = (bench) =>
  withHosts(bench, async ({ small, large }) => {
    for (const [name, request] of Object.entries(REQUESTS)) {
      const measures = { small: () => seconds(() => request(small)), large: () => seconds(() => request(large)) };
      await alternate(1, measures);
      const { median, ratio } = await alternate(bench.rounds ?? 3, measures);
      const ms = (size) => (1000 * median(size)).toFixed(0);
      report(name, `${ms("small")} ms, and ${ms("large")} ms: ${ratio("large", "small")}`);
    }
  });

async function run({ cwd }, ...args) {
  const env = { ...KEYS, NODE_OPTIONS: `--import=${PRINT_PEAK}` };
  const { status, stderr, stdout } = await startCli(args, { cwd, env }).finished;
  if (status > 1) throw new Error(stderr);
  return { peak: peakIn(stderr), said: stdout };
}

/** Posts a second, asked for one at a time, for as long as `work` takes. */
async function scoringDuring(host, { test }, work) {
  let [isDone, posts] = [false, 0];
  const working = work().finally(() => (isDone = true));
  const taken = await seconds(async () => {
    for (; !isDone; posts++) await host.score({ content: test[posts % test.length].content });
  });
  return { rate: posts / taken, seconds: taken, ...(await working) };
}

async function besideBusyProcess() {
  const busy = spawn(process.execPath, ["-e", "for (;;);"]);
  await sleep(5000);
  busy.kill();
}

const COMMANDS = {
  pull: (host) => run(host, "pull", host.origin, "--out", "corpus.jsonl"),
  import: (host) => run(host, "import", "corpus.jsonl", "--out", "imported.jsonl"),
  sweep: (host) => run(host, "sweep", "corpus.jsonl"),
  replay: (host) => run(host, "replay", "corpus.jsonl", "--retrain", "0"),
};
const WHILE_SERVING = {
  retrain: (host) => run(host, "retrain", host.origin, "--corpus", "corpus.jsonl", "--model", "model.json"),
  backup: (host) =>
    run(host, "backup", "--local", "--out", "backup.sqlite").finally(() => rmSync(join(host.cwd, "backup.sqlite"))),
  erasure: (host) => host.admin("POST", "erasures", { blog: blogOf(13) }),
};

const figures = (seconds, peak) => `${seconds.toFixed(1)} s${peak ? `, ${peak.toFixed(0)} MB` : ""}`;

export const commands = (bench) =>
  withHosts(bench, async (hosts) => {
    for (const [size, host] of Object.entries(hosts))
      for (const [name, command] of Object.entries(COMMANDS)) {
        let peak;
        const taken = await seconds(async () => ({ peak } = await command(host)));
        report(`${name}, ${size}`, figures(taken, peak));
      }
  });

const whileServing = (name) => (bench) =>
  withHosts(bench, async (hosts) => {
    for (const [size, host] of Object.entries(hosts)) {
      await scoringDuring(host, bench, () => sleep(2000));
      const usual = await scoringDuring(host, bench, besideBusyProcess);
      const { seconds, peak, rate, said } = await scoringDuring(host, bench, () => WHILE_SERVING[name](host));
      report(size, `${figures(seconds, peak)}; scoring at ${times(rate / usual.rate)} its rate beside a busy process`);
      if (said) report("", said.split("\n")[0]);
    }
  });

export const [retrain, backup, erasure] = Object.keys(WHILE_SERVING).map(whileServing);
