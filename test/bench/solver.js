import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { softplus } from "../../shared/base/logistic.ts";
import { chars } from "../../shared/features/partitions/chars.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import { range } from "../../trainer/base/arrays.ts";
import { seededRandom } from "../../trainer/base/random.ts";
import { LOSSES } from "../../trainer/linear/losses.ts";
import { Matrix } from "../../trainer/linear/matrix.ts";
import { solve, TOLERANCES } from "../../trainer/linear/solve.ts";
import { PRESETS } from "../../trainer/prepare/settings.ts";
import { alternate, report, seconds, startPeer } from "./measure.js";

const LEARNERS = [
  { loss: "squared-hinge", solver: 1, cost: 1, penalty: (margin) => Math.max(0, 1 - margin) ** 2 },
  { loss: "logistic", solver: 0, cost: 16, penalty: (margin) => softplus(-margin) },
];

/** Both solvers against liblinear, on unit-length character n-gram vectors. */
export async function solver({ train, scratch, rounds }) {
  const settings = PRESETS.default.features;
  const columns = chars.dimensions({ settings });
  const popularity = new Float32Array(columns);
  const workspace = new Workspace();
  const rows = train.map((row) => {
    workspace.reset();
    const { size, indices, values } = chars.vectorize(
      chars.read(new ParsedPost(row, workspace).views()[0], settings, workspace).symbols,
      { settings },
      workspace,
    );
    const order = range(size).sort((a, b) => indices[a] - indices[b]);
    const length = Math.hypot(...values.subarray(0, size));
    for (const entry of order) popularity[indices[entry]]++;
    return {
      size,
      indices: Int32Array.from(order, (e) => indices[e]),
      values: Float32Array.from(order, (e) => values[e] / length),
    };
  });
  const labels = train.map(({ label }) => (label === "spam" ? 1 : -1));
  const matrix = new Matrix(
    popularity,
    rows.reduce((sum, { size }) => sum + size, 0),
  );
  for (const row of rows) matrix.append(row);
  matrix.setScales(new Float32Array(columns).fill(1));
  const ones = new Float64Array(rows.length).fill(1);
  const problem = {
    matrix,
    labels: Int8Array.from(labels),
    factors: ones,
    sampleWeights: Float32Array.from(ones),
    squares: ones,
  };

  const [data, output] = [join(scratch, "chars.svm"), join(scratch, "liblinear.model")];
  const line = ({ indices, values }, i) =>
    `${labels[i]} ${Array.from(indices, (column, e) => `${column + 1}:${values[e].toPrecision(4)}`).join(" ")}\n`;
  writeFileSync(data, rows.map(line).join(""));

  const liblinear = startPeer("/usr/bin/python3", "time-liblinear.py", data, output);
  for (const { loss, solver, cost, penalty } of LEARNERS) {
    const objective = (weights, bias) =>
      weights.reduce((sum, weight) => sum + weight ** 2 / 2, bias ** 2 / 2) +
      cost *
        rows.reduce(
          (sum, { indices, values }, i) =>
            sum + penalty(labels[i] * values.reduce((m, value, e) => m + value * (weights[indices[e]] ?? 0), bias)),
          0,
        );
    let bias;
    const options = { loss: LOSSES[loss], cost, tolerance: TOLERANCES[loss] };
    const { median, ratio } = await alternate(rounds ?? 7, {
      ours: () =>
        seconds(() => {
          ({ bias } = solve(problem, { ...options, random: seededRandom(1) }));
        }),
      peer: () => liblinear.ask(`-q -B 1 -c ${cost} -s ${solver}`),
    });
    const weights = readFileSync(output, "utf8").split("\nw\n")[1].trim().split("\n").map(Number);
    const theirBias = weights.pop();
    const objectives = `objective ${objective(matrix.weights(), bias).toFixed(1)} against ${objective(weights, theirBias).toFixed(1)}`;
    report(
      loss,
      `${median("ours").toFixed(2)} s against liblinear's ${median("peer").toFixed(2)} s: ${ratio("peer", "ours")}; ${objectives}`,
    );
  }
  liblinear.stop();
}
