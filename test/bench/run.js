// npm run bench -- CORPUS_DIR [--only lda,score] [--peers DIR]. docs/performance.md says how to install the peers.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { readRows } from "../../trainer/corpus/read.ts";
import { awkward } from "./awkward.js";
import { blogs } from "./blogs.js";
import { backup, commands, erasure, pages, retrain } from "./hosts.js";
import { lda } from "./lda.js";
import { live } from "./live.js";
import { scale } from "./scale.js";
import { score } from "./score.js";
import { server } from "./server.js";
import { solver } from "./solver.js";
import { train } from "./train.js";
import { worker } from "./worker.js";

// A child's peak memory starts from its parent's, so `awkward` runs while this process is small.
const sections = {
  awkward,
  lda,
  solver,
  train,
  score,
  server,
  worker,
  live,
  blogs,
  scale,
  pages,
  commands,
  retrain,
  backup,
  erasure,
};
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    peers: { type: "string", default: ".peers" },
    model: { type: "string" },
    hosts: { type: "string" },
    rounds: { type: "string" },
  },
});
const chosen = values.only?.split(",") ?? Object.keys(sections);
if (positionals.length !== 1 || !chosen.every((name) => name in sections)) {
  console.error(
    `usage: npm run bench -- CORPUS_DIR [--only ${Object.keys(sections)}] [--peers DIR] [--model FILE] [--rounds N] [--hosts DIR]`,
  );
  console.error("CORPUS_DIR holds train.jsonl and test.jsonl.");
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "splogsieve-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const paths = { train: resolve(positionals[0], "train.jsonl"), test: resolve(positionals[0], "test.jsonl") };
const bench = {
  paths,
  scratch,
  peers: resolve(values.peers, "bin"),
  modelPath: values.model,
  // The hosts take minutes to make, so they can be kept.
  hostsFolder: values.hosts && resolve(values.hosts),
  rounds: values.rounds && Number(values.rounds),
  train: await readRows([paths.train]),
  test: await readRows([paths.test]),
};

console.log(`${positionals[0]}: ${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  await sections[name](bench);
}
