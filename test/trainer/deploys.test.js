// The live layer, through many deploys.
import { expect, test } from "vitest";
import { LiveCopy } from "../../edge/moderation/live/live-copy.ts";
import { loadModel } from "../../shared/model/load.ts";
import { range } from "../../trainer/base/arrays.ts";
import { seededRandom } from "../../trainer/base/random.ts";
import { train } from "../../trainer/fit/train.ts";
import { PRESETS } from "../../trainer/prepare/settings.ts";
import { withLiveLayer } from "../../trainer/retrain/live-layer.ts";
import { pull } from "../../trainer/server/pull.ts";
import { splicedPosts } from "../support/corpus.js";
import { fixtures, modelJson, modelPath, readLines } from "../support/data.js";
import { startHost } from "../support/living-host.js";

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const pulled = async (host) => (await pull(host.server, host.files.corpus, 0, () => {})).rows;
const tried = (host, posts) => Promise.all(posts.map((post) => host.admin("try", post)));

test("over 50 deploys, with wrong labels and undos, the table's length and the ham blocked stay level", async () => {
  const random = seededRandom(1);
  const models = [modelJson()];
  for (const part of range(2))
    models.push(
      await train(
        fixtures.filter((_, i) => i % 3 !== part),
        PRESETS.default,
      ),
    );
  const host = await startHost(modelPath);
  const stream = splicedPosts(1000, 1).map((post) => ({ ...post, content: post.content.slice(0, 60) }));
  const ham = splicedPosts(140, 2).filter(({ label }) => label === "ham");
  const [lengths, blocked] = [[], []];
  for (const deploy of range(50)) {
    // The same 200 posts keep coming up, so that a table that does not drift has no cause to grow.
    for (const _ of range(20)) {
      const { label, ...post } = stream[Math.floor(200 * random())];
      const isWrong = random() < 0.05;
      const { action } = await host.admin("labels", { post, label: isWrong === (label === "spam") ? "ham" : "spam" });
      if (random() < (isWrong ? 0.5 : 0.05)) await host.undo(action);
      await host.score(post, 0);
    }
    // By turns it comes with its live layer, as from `retrain`, and without, as after a rollback.
    const file = deploy % 2 ? withLiveLayer(models[deploy % 3], await pulled(host)) : models[deploy % 3];
    await host.deploy(file);
    const copy = new LiveCopy();
    while (copy.isBehind) await copy.catchUp(host.store);
    const { weights } = copy.sums.of({ table: `${file.id} psvm`, model: loadModel(file), variant: "psvm" });
    lengths.push(Math.sqrt(weights.reduce((sum, weight) => sum + weight ** 2, 0)));
    blocked.push(
      (await tried(host, ham)).filter(({ logOdds }) => logOdds > file.variants.psvm.thresholds.spamAbove).length,
    );
  }
  const [early, late] = [lengths.slice(20, 32), lengths.slice(38)];
  expect(mean(late) / mean(early)).toBeGreaterThan(0.8);
  expect(mean(late) / mean(early)).toBeLessThan(1.2);
  expect(mean(blocked.slice(38))).toBeLessThanOrEqual(mean(blocked.slice(20, 32)) + 1);
  expect(mean(blocked) / ham.length).toBeLessThan(0.02);
});

test("a model that comes with its live layer scores as one that learns the labels on the server", async () => {
  const host = await startHost(modelPath);
  const posts = readLines("fixtures/en-scams.jsonl");
  for (const post of posts.slice(0, 40)) await host.label([{ post, label: post.label }]);
  const probes = posts.slice(60, 100);
  const learnt = await tried(host, probes);
  await host.deploy(withLiveLayer(modelJson(), await pulled(host)));
  const shipped = await tried(host, probes);
  expect(mean(learnt.map(({ partitions }) => Math.abs(partitions.live ?? 0)))).toBeGreaterThan(0.5);
  expect(shipped.map(({ logOdds }) => logOdds)).toEqual(learnt.map(({ logOdds }) => expect.closeTo(logOdds, 1)));
});
