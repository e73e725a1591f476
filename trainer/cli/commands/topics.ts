import { Command } from "commander";
import { percent } from "../../../shared/base/percent.ts";
import { MAX_TOPICS } from "../../../shared/features/partitions/topics.ts";
import { InputError } from "../../base/errors.ts";
import { withPool } from "../../base/pool.ts";
import { printLine, progressBars, tell } from "../../base/terminal.ts";
import type { ReadOptions } from "../../corpus/options.ts";
import type { TopicSettings } from "../../lda/chain.ts";
import { fitTopics } from "../../lda/fit.ts";
import { logLikelihood, tokensPerTopic, topWords } from "../../lda/summary.ts";
import { extractFeatures } from "../../prepare/extract-features.ts";
import { PRESETS } from "../../prepare/settings.ts";
import { topicCorpus } from "../../prepare/topic-corpus.ts";
import { chooseWords } from "../../prepare/vocabulary.ts";
import { postsFrom, readsPosts } from "../inputs.ts";
import { decimal, examples, integer, seedOption, threadsOption } from "../options.ts";

interface TopicsFlags extends ReadOptions, TopicSettings {
  seed: number;
  threads: number;
  words: number;
  json?: boolean;
}

const defaults = PRESETS.paper.lda;

export const topicsCommand: Command = readsPosts(new Command("topics"))
  .description("fit topics to posts, labelled or not, and list them")
  .option("--topics <n>", "how many topics", integer(1, MAX_TOPICS), defaults.topics)
  .option("--sweeps <n>", "Gibbs sweeps", integer(1, 100_000), defaults.sweeps)
  .option("--alpha <x>", "the prior on each topic in a post", decimal(0.001, 100), defaults.alpha)
  .option("--beta <x>", "the prior on each word in a topic", decimal(0.0001, 100), defaults.beta)
  .option("--words <n>", "words listed for each topic", integer(1, 1000), 10)
  .option("--json", "print one JSON document")
  .addOption(seedOption())
  .addOption(threadsOption())
  .addHelpText(
    "after",
    examples("topics posts.jsonl --topics 20", "topics posts.jsonl --sweeps 500 --threads 2 --json"),
  )
  .action(async (files: string[], options: TopicsFlags) => {
    const { topics, sweeps, alpha, beta, seed } = options;
    const posts = await postsFrom(files, { ...options, ignoresLabels: true });
    const { counts, words } = await withPool(options.threads, async (pool) => {
      if (posts.length < 2) throw new InputError(`topics need at least 2 posts, and found ${posts.length}. Add more.`);
      const read = await extractFeatures(posts, PRESETS.default.features, [], pool, progressBars);
      const uses = chooseWords(read.words.values());
      const { corpus, indices } = topicCorpus(read, uses, seed);
      if (corpus.documents.length === 0)
        throw new InputError("topics need words that 2 or more posts share, but not most. Add more posts.");
      const counts = await fitTopics(corpus, { topics, sweeps, alpha, beta }, seed, pool, progressBars);
      return { counts, words: indices.map((index) => uses[index].word) };
    });
    const sizes = tokensPerTopic(counts);
    const listed = topWords(counts, options.words)
      .map((top, topic) => ({ topic, tokens: sizes[topic], words: top.map((word) => words[word]) }))
      .sort((a, b) => b.tokens - a.tokens);
    const logLikelihoodPerToken = logLikelihood(counts) / counts.tokens;
    if (options.json)
      return printLine(
        JSON.stringify({ tokens: counts.tokens, words: counts.words, logLikelihoodPerToken, topics: listed }),
      );
    for (const { topic, tokens, words } of listed) {
      await printLine(
        `${String(topic).padStart(3)} ${percent(tokens / counts.tokens, 1).padStart(6)}  ${words.join(" ")}`,
      );
    }
    tell(
      `${counts.tokens} tokens of ${counts.words} words; log-likelihood per token ${logLikelihoodPerToken.toFixed(3)}`,
    );
  });
