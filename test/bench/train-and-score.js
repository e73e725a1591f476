import { join } from "node:path";
import { loadModel } from "../../shared/model/load.ts";
import { Assessment } from "../../shared/scorer.ts";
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
  const passes = [];
  for (let pass = 0; pass < 5; pass++) {
    passes.push(
      await seconds(() => {
        for (const post of bench.test) {
          const assessment = new Assessment(model, post);
          assessment.result("psvm");
          assessment.result("plr");
        }
      }),
    );
  }
  const ours = (1000 * median(passes)) / bench.test.length;
  report("score: splogsieve, both variants with reasons", `${ours.toFixed(3)} ms a post`);
  report(
    "score: scikit-learn",
    `${peer.sklearnMs.toFixed(3)} ms: splogsieve has ${times(peer.sklearnMs / ours)} its speed`,
  );
  report(
    "score: fastText",
    `${peer.fastTextMs.toFixed(3)} ms: splogsieve has ${times(peer.fastTextMs / ours)} its speed`,
  );
}
