import { expect, test } from "vitest";
import { partitionNamed } from "../../shared/features/partitions/index.ts";
import { loadModel } from "../../shared/model/load.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import { range } from "../../trainer/base/arrays.ts";
import { fixtures, modelJson } from "../support/data.js";
import { viewsOf } from "../support/views.js";

const model = loadModel(modelJson());
const codes = ({ reasons }) => reasons.map(({ code }) => code);
const pitch = "Claim your free casino bonus now! Click here to win cash today: http://lucky-spins.example/join";

/** constant + Σ α (w·x + b) for one view, in plain arithmetic on the model file's own bytes. */
function plainScore(view, variant) {
  const decode = ({ max, codes }) => {
    const bytes = Buffer.from(codes, "base64");
    return (feature) => max * Math.sign(bytes.readInt8(feature)) * (bytes.readInt8(feature) / 127) ** 2;
  };
  const workspace = new Workspace();
  const partitions = {};
  for (const { name, scales, [variant]: linear } of model.file.partitions) {
    const partition = partitionNamed(name);
    const { symbols } = partition.read(view, model.space.settings, workspace);
    const { size, indices, values } = partition.vectorize(symbols, model.space, workspace);
    const [scale, weight] = [decode(scales), decode(linear.weights)];
    const x = range(size).map((entry) => values[entry] * scale(indices[entry]));
    const length = (partition.unitLength && Math.hypot(...x)) || 1;
    partitions[name] =
      linear.alpha * x.reduce((sum, value, entry) => sum + (value / length) * weight(indices[entry]), linear.bias);
  }
  return {
    partitions,
    logOdds: Object.values(partitions).reduce((a, b) => a + b, model.file.variants[variant].constant),
  };
}

test.each(["psvm", "plr"])("%s: a result is the plain arithmetic of the post's highest view", (variant) => {
  for (const post of fixtures) {
    const [expected] = viewsOf(post)
      .map((view) => plainScore(view, variant))
      .sort((a, b) => b.logOdds - a.logOdds);
    const { bias, partitions, logOdds } = score(model, post, variant);
    expect(bias).toBe(model.file.variants[variant].constant);
    expect(logOdds).toBeCloseTo(expected.logOdds, 3);
    expect(Object.entries(partitions)).toEqual(
      Object.entries(expected.partitions).map(([name, value]) => [name, expect.closeTo(value, 3)]),
    );
  }
});

test.each(["psvm", "plr"])("%s: with hidden filler, no post scores below what a reader sees of it", (variant) => {
  const ham = fixtures.filter(({ label, format }) => label === "ham" && format === "text");
  const wrappers = [
    (text) => `<div style="display:none">${text}</div>`,
    (text) => `<span hidden><b>${text}</b></span>`,
    (text) => `<p style="font-size:0"><a href="https://library.example/">${text}</a></p>`,
  ];
  fixtures.forEach((row, i) => {
    const post = { ...row, format: "html" };
    const filler = wrappers[i % 3](ham[i % ham.length].content.replaceAll("<", " "));
    const visible = viewsOf(post).find(({ name }) => name === "visible");
    const plain = plainScore(visible, variant).logOdds - 0.001;
    for (const content of [filler + post.content, post.content + filler]) {
      expect(score(model, { ...post, content }, variant).logOdds, content).toBeGreaterThanOrEqual(plain);
    }
  });
});

test("a hidden pitch raises a score, and the result says so", () => {
  const content = "Thanks, that helped.";
  const hidden = score(model, { content: `${content}<div style="display:none">${pitch}</div>` });
  expect(hidden.logOdds).toBeGreaterThan(score(model, { content }).logOdds + 2);
  expect(codes(hidden)).toContain("hidden");
});

test("reasons name the post's own words and hosts, strongest first", () => {
  const { verdict, reasons } = score(model, { content: pitch.replace("casino", "ᴄᴀꜱɪɴᴏ").replace("bonus", "BONUS") });
  expect(verdict).toBe("spam");
  expect(reasons).toContainEqual({ code: "word", text: "bonus", typed: "BONUS", weight: expect.any(Number) });
  expect(reasons).toContainEqual({ code: "link", host: "lucky-spins.example", weight: expect.any(Number) });
  const weights = reasons.flatMap(({ weight }) => weight ?? []);
  expect(weights).toEqual(weights.toSorted((a, b) => b - a));
});

test("a pitch deep inside a long article is still read, and the result says that it was read in part", () => {
  const article = fixtures
    .filter(({ id, format }) => id.startsWith("en-ham") && format === "text")
    .map(({ content }) => content.replace(/\S+\.example\S*/g, ""))
    .join(" ");
  const plain = score(model, { content: `${article} ${article}` });
  const pitched = score(model, { content: `${article} ${pitch} ${article}` });
  expect(pitched.reasons).toContainEqual({ code: "partial", partitions: ["chars", "surface"] });
  expect(pitched.partitions.chars).toBeGreaterThan(plain.partitions.chars);
  expect(codes(score(model, { content: pitch }))).not.toContain("partial");
});
