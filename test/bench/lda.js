import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fingerprint } from "../../shared/base/hash.ts";
import { range } from "../../trainer/base/arrays.ts";
import { withPool } from "../../trainer/base/pool.ts";
import { silent } from "../../trainer/base/progress.ts";
import { fitTopics } from "../../trainer/lda/fit.ts";
import { logLikelihood } from "../../trainer/lda/summary.ts";
import { extractFeatures } from "../../trainer/prepare/extract-features.ts";
import { PRESETS } from "../../trainer/prepare/settings.ts";
import { topicCorpus } from "../../trainer/prepare/topic-corpus.ts";
import { chooseWords } from "../../trainer/prepare/vocabulary.ts";
import { alternate, command, report, seconds } from "./measure.js";

const settings = PRESETS.paper.lda;

/** MALLET's time leaves out the JVM's start and the loading of its input: those of a run with no sweeps. */
function runMallet({ peers, scratch }, corpus) {
  const [text, imported] = [join(scratch, "tokens.txt"), join(scratch, "tokens.mallet")];
  writeFileSync(
    text,
    corpus.documents.map((words, d) => `${d} x ${Array.from(words, (word) => `w${word}`).join(" ")}\n`).join(""),
  );
  const mallet = (...args) => command(join(peers, "mallet"), args, { PATH: `${peers}:${process.env.PATH}` });
  mallet("import-file", "--input", text, "--output", imported, "--keep-sequence", "--token-regex", "\\S+");
  const { topics, alpha, beta } = settings;
  const flags = `--num-topics ${topics} --alpha ${topics * alpha} --beta ${beta} --num-threads 1 --random-seed 1 --show-topics-interval 100000`;
  const sample = (sweeps) =>
    mallet("train-topics", "--input", imported, ...flags.split(" "), "--num-iterations", sweeps);
  const run = sample(settings.sweeps);
  return {
    seconds: run.seconds - sample(0).seconds,
    likelihood: Number([...run.stderr.matchAll(/LL\/token: (\S+)/g)].at(-1)[1]),
  };
}

async function runOurs(corpus, threads) {
  let counts;
  const elapsed = await seconds(async () => {
    counts = await withPool(threads, (pool) => fitTopics(corpus, settings, 1, pool, silent));
  });
  const output = fingerprint(String(range(counts.documents).map(counts.ofDocument)));
  return { seconds: elapsed, tokens: counts.tokens, likelihood: logLikelihood(counts) / counts.tokens, output };
}

export async function lda(bench) {
  const read = await withPool(1, (pool) => extractFeatures(bench.train, PRESETS.default.features, [], pool, silent));
  const { corpus } = topicCorpus(read, chooseWords(read.words.values()), 1);
  const last = {};
  const timed = (name, run) => async () => {
    last[name] = await run();
    return last[name].seconds;
  };
  const { median, ratio } = await alternate(bench.rounds ?? 3, {
    two: timed("two", () => runOurs(corpus, 2)),
    one: timed("one", () => runOurs(corpus, 1)),
    mallet: timed("mallet", () => runMallet(bench, corpus)),
  });
  const figures = (name) =>
    `${median(name).toFixed(1)} s, log-likelihood per token ${last[name].likelihood.toFixed(3)}`;
  report("tokens, words", `${last.one.tokens}, ${corpus.words}`);
  report("MALLET, one thread", figures("mallet"));
  report("splogsieve, one thread", `${figures("one")}: ${ratio("mallet", "one")} MALLET's speed`);
  const output = last.one.output === last.two.output ? "the same" : "ANOTHER";
  report("splogsieve, two threads", `${median("two").toFixed(1)} s: ${ratio("one", "two")} again, ${output} output`);
}
