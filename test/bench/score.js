import { join } from "node:path";
import { guidanceOf } from "../../edge/moderation/guidance.ts";
import { giveLabel } from "../../edge/moderation/label.ts";
import { decisionOf } from "../../edge/moderation/logged-decision.ts";
import { createFilter } from "../../edge/moderation/moderation.ts";
import { RuleSet } from "../../edge/moderation/rule-set.ts";
import { RuledScores } from "../../edge/moderation/ruled-scores.ts";
import { remember } from "../../edge/moderation/writers/remember.ts";
import { configSchema } from "../../edge/settings/config.ts";
import "../../edge/node/base64.ts";
import { migrate } from "../../edge/node/migrations.ts";
import { SqliteDriver } from "../../edge/node/sqlite-driver.ts";
import { createStore } from "../../edge/store/store.ts";
import { validate } from "../../shared/base/validate.ts";
import { loadModel } from "../../shared/model/load.ts";
import { temporaryFolder } from "../../trainer/base/output.ts";
import { labelsFor, rulesFor } from "./host.js";
import { alternate, modelOf, report, seconds, startPeer } from "./measure.js";

/** Each scores one post from its raw text, under a live layer that has learnt. */
export async function scorersFor(bench) {
  const model = loadModel(modelOf(bench));
  const driver = new SqliteDriver(join(temporaryFolder(), "bench.sqlite"));
  await migrate(driver);
  const moderation = {
    ...createFilter(validate(configSchema, {}), () => model),
    store: createStore(driver),
    defer() {},
  };
  for (const given of labelsFor(bench)) await giveLabel(moderation, { ...given, source: "moderator", via: "direct" });
  const learnt = await guidanceOf(moderation);
  const ruled = { ...learnt, ruleSet: new RuleSet(rulesFor(bench)) };
  const { workspaces, experiment } = moderation;
  const [arm] = experiment.arms;
  return {
    "a result with reasons": (post) => workspaces.lend((memory) => new RuledScores(post, learnt, memory).result(arm)),
    "with rules, the shadow and the log's row": (post) =>
      workspaces.lend((memory) => {
        const scores = new RuledScores(post, ruled, memory);
        const result = scores.result(arm);
        return decisionOf(moderation, scores, { arm, result, decision: "" }, remember(ruled, scores, arm, result));
      }),
  };
}

export async function score(bench) {
  const posts = bench.test.map(({ label: _, ...post }) => post);
  const ours = Object.entries(await scorersFor(bench)).map(([name, scorer]) => [
    name,
    async () => (1000 * (await seconds(() => posts.forEach((post) => void scorer(post))))) / posts.length,
  ]);
  const python = startPeer(join(bench.peers, "python"), "peers.py", bench.paths.train, bench.paths.test);
  const peers = ["scikit-learn", "fastText"].map((name) => [name, () => python.ask(name)]);
  const measures = Object.fromEntries([...peers, ...ours]);
  await alternate(1, measures);
  const { median, ratio } = await alternate(bench.rounds ?? 7, measures);
  python.stop();
  for (const [name] of peers) report(name, `${median(name).toFixed(3)} ms a post`);
  for (const [name] of ours)
    report(name, `${median(name).toFixed(3)} ms: ${peers.map(([peer]) => `${ratio(peer, name)} ${peer}`).join(", ")}`);
}
