import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadModel } from "../../shared/model/load.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { AWKWARD_BODIES } from "../support/awkward-bodies.js";
import { median, modelOf, report, seconds, textsOfSize, times } from "./measure.js";

const BYTES = 2_000_000;

export async function awkward(bench) {
  const model = loadModel(modelOf(bench));
  const nanosecondsPerByte = async (content) => {
    const runs = [];
    for (let run = 0; run < 5; run++) runs.push(await seconds(() => score(model, { content })));
    return (1e9 * median(runs)) / Buffer.byteLength(content);
  };
  // The corpus's text as a blog would mark it up: paragraphs of about 400 bytes, each with emphasis and a link.
  const prose = textsOfSize(
    bench.test.filter(({ content }) => !/[<`]/.test(content)),
    400,
    BYTES / 470,
  );
  const html = prose
    .map((text, i) => `<p>${text} <em>See</em> <a href="https://site${i % 50}.example/${i}">this</a>.</p>\n`)
    .join("");
  const ordinary = await nanosecondsPerByte(html);
  report("ordinary HTML", `${ordinary.toFixed(0)} ns a byte`);
  const modelPath = join(bench.scratch, "awkward.json");
  writeFileSync(modelPath, JSON.stringify(modelOf(bench)));
  for (const [name, make] of Object.entries(AWKWARD_BODIES)) {
    const flags = ["--expose-gc", "--max-old-space-size=96", "test/support/peak-memory.js"];
    const { grew } = JSON.parse(execFileSync(process.execPath, [...flags, modelPath, name]));
    report(name, `${times((await nanosecondsPerByte(make(BYTES))) / ordinary)}; the process grew by ${grew} MB`);
  }
}
