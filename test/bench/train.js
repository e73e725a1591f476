import { join } from "node:path";
import { alternate, command, report, trainByCli } from "./measure.js";

export async function train(bench) {
  bench.modelPath = join(bench.scratch, "model.json");
  const { median, ratio } = await alternate(bench.rounds ?? 3, {
    ours: () => trainByCli(bench.paths.train, bench.modelPath).seconds,
    peer: () => Number(command(join(bench.peers, "python"), ["test/bench/peers.py", bench.paths.train]).stdout),
  });
  report("splogsieve, scikit-learn", `${median("ours").toFixed(1)} s, ${median("peer").toFixed(1)} s`);
  report("our time over its", ratio("ours", "peer"));
}
