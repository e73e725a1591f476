import { join } from "node:path";
import { loadModel } from "../../shared/model/load.ts";
import { withScores } from "../../shared/scoring/one-post.ts";
import { command, median, modelOf, report, seconds, times, trainByCli } from "./measure.js";

export async function trainAndScore(bench) {
  const peer = JSON.parse(
    command(join(bench.peers, "python"), ["test/bench/peers.py", bench.paths.train, bench.paths.test]).stdout,
  );
  bench.modelPath = join(bench.scratch, "model.json");
  const trained = trainByCli(bench.paths.train, bench.modelPath);
  report("train: scikit-learn", `${peer.trainSeconds.toFixed(1)} s`);
  report(
    "train: splogsieve",
    `${trained.seconds.toFixed(1)} s: ${times(trained.seconds / peer.trainSeconds)} its time`,
  );

  const model = loadModel(modelOf(bench));
  const millisecondsEach = async (results) => {
    const passes = [];
    for (let pass = 0; pass < 5; pass++)
      passes.push(await seconds(() => bench.test.forEach((post) => void withScores(model, post, results))));
    return (1000 * median(passes)) / bench.test.length;
  };
  report("score: scikit-learn, fastText", `${peer.sklearnMs.toFixed(2)} ms, ${peer.fastTextMs.toFixed(2)} ms a post`);
  for (const [name, results] of [
    ["reasons for one", (scores) => [scores.result("psvm"), scores.outcome("plr")]],
    ["reasons for both", (scores) => [scores.result("psvm"), scores.result("plr")]],
  ]) {
    const ours = await millisecondsEach(results);
    report(
      `score: both variants, ${name}`,
      `${ours.toFixed(2)} ms: ${times(peer.sklearnMs / ours)} and ${times(peer.fastTextMs / ours)} their speeds`,
    );
  }
}
