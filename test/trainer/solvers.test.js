import { expect, test } from "vitest";
import { range } from "../../trainer/base/arrays.ts";
import { seededRandom } from "../../trainer/base/random.ts";
import { LOSSES } from "../../trainer/linear/losses.ts";
import { Matrix } from "../../trainer/linear/matrix.ts";
import { solve } from "../../trainer/linear/solve.ts";
import { fitStacking } from "../../trainer/linear/stacking-weights.ts";

function matrixOf(rows, scales = rows[0].map(() => 1)) {
  const matrix = new Matrix(
    Float32Array.from(scales, (_, column) => column ** 3),
    rows.length * scales.length,
  );
  for (const row of rows) {
    const indices = Int32Array.from(range(row.length).filter((column) => row[column] > 0));
    matrix.append({ size: indices.length, indices, values: Float32Array.from(indices, (column) => row[column]) });
  }
  matrix.setScales(Float32Array.from(scales));
  return matrix;
}

function optimum(rows, labels, loss, cost, { sampleWeights = labels.map(() => 1), start } = {}) {
  const matrix = matrixOf(rows);
  const problem = {
    matrix,
    labels,
    sampleWeights,
    factors: rows.map(() => 1),
    squares: rows.map((_, row) => matrix.square(row)),
  };
  const { bias, duals } = solve(problem, {
    loss: LOSSES[loss],
    cost,
    start,
    tolerance: 1e-5,
    maxPasses: 1000,
    random: seededRandom(1),
  });
  return { point: [...matrix.weights(), bias], duals };
}

// With x = (1, 0) as spam and (0, 1) as ham, symmetry gives b = 0 and w = (v, −v), where v minimises v² + 2C · loss(v).
test.each([
  ["hinge", 0.25, 0.25],
  ["hinge", 10, 1],
  ["squared-hinge", 1, 2 / 3],
  // v = σ(−v)
  ["logistic", 1, 0.401058],
])("%s with C = %d has v = %d", (loss, cost, v) => {
  const { point } = optimum(
    [
      [1, 0],
      [0, 1],
    ],
    [1, -1],
    loss,
    cost,
  );
  for (const [i, expected] of [v, -v, 0].entries()) expect(point[i]).toBeCloseTo(expected, 4);
});

const random = seededRandom(7);
const rows = range(60).map(() => range(9).map(() => (random() < 0.5 ? Math.ceil(8 * random()) / 16 : 0)));
const labels = rows.map((row) => (row[0] + row[1] - row[2] + 0.3 * random() > 0.3 ? 1 : -1));
const sampleWeights = rows.map((_, i) => (i % 5) / 2);
const slopes = { "squared-hinge": (m) => -2 * Math.max(0, 1 - m), logistic: (m) => -1 / (1 + Math.exp(m)) };

test.each(Object.keys(slopes))("%s: the primal gradient vanishes, from a cold start and a warm one", (loss) => {
  const cost = 2;
  for (const start of [undefined, optimum(rows, labels, loss, 0.5).duals]) {
    const { point } = optimum(rows, labels, loss, cost, { sampleWeights, start });
    const gradient = [...point];
    rows.forEach((row, i) => {
      const x = [...row, 1];
      const margin = labels[i] * x.reduce((sum, value, j) => sum + value * point[j], 0);
      for (const j of x.keys()) gradient[j] += cost * sampleWeights[i] * slopes[loss](margin) * labels[i] * x[j];
    });
    expect(Math.hypot(...point)).toBeGreaterThan(1);
    expect(Math.hypot(...gradient)).toBeLessThan(1e-3);
  }
});

test("the WebAssembly matrix agrees with plain arithmetic", () => {
  const values = range(2).map(() => range(23).map(() => 0.001 + 20 * random() ** 4));
  const scales = range(23).map((column) => (column % 7) / 3);
  const matrix = matrixOf(values, scales);
  const [x, y] = values.map((row) => row.map((value, column) => value * scales[column]));
  const dot = (a, b) => a.reduce((sum, value, j) => sum + value * b[j], 0);
  matrix.add(0, -2);
  expect(matrix.square(1) / dot(y, y)).toBeCloseTo(1, 2);
  expect(matrix.dot(1) / dot(x, y)).toBeCloseTo(-2, 1);
  expect(dot(x, matrix.weights()) / dot(x, x)).toBeCloseTo(-2, 1);
});

test("blending recovers planted weights, and gives a misleading margin none", () => {
  const margins = range(3).map(() => range(20_000).map(() => 4 * random() - 2));
  const drawn = margins[0].map((m, i) =>
    random() < 1 / (1 + Math.exp(-(2 * m + 0.5 * margins[1][i] - margins[2][i] / 4 - 1))) ? 1 : -1,
  );
  const { alphas, constant } = fitStacking(
    { margins, labels: drawn, sampleWeights: drawn.map(() => 1) },
    { lambda: 0, centre: 0 },
  );
  expect(alphas).toEqual([expect.closeTo(2, 0.7), expect.closeTo(0.5, 0.7), 0]);
  expect(constant).toBeCloseTo(-1, 0.7);
});

test("separable margins give Platt's finite slope", () => {
  const data = { margins: [[1, 1, -1, -1]], labels: [1, 1, -1, -1], sampleWeights: [1, 1, 1, 1] };
  expect(fitStacking(data, { lambda: 0, centre: 0 }).alphas[0]).toBeCloseTo(Math.log(3), 4);
});
