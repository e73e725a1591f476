import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { seededRandom } from "../../trainer/base/random.ts";
import { report, times, trainByCli } from "./measure.js";

const PASSAGES = 4;
const PASSAGE_BYTES = 500;

/** Posts of about 2 KB, each spliced from passages of one class. One label in a hundred is wrong, as in real moderation. */
function writePosts(path, rows, count) {
  const random = seededRandom(count);
  const texts = Object.fromEntries(
    ["spam", "ham"].map((label) => [
      label,
      Buffer.from(
        rows
          .filter((row) => row.label === label)
          .map(({ content }) => content.replace(/<[^<>]*>|\s+/g, " "))
          .join(" ")
          .replace(/ +/g, " "),
      ),
    ]),
  );
  for (let i = 0; i < count; i++) {
    const label = random() < 0.3 ? "spam" : "ham";
    const text = texts[random() < 0.01 ? { spam: "ham", ham: "spam" }[label] : label];
    const starts = Array.from({ length: PASSAGES }, () => Math.floor(random() * (text.length - PASSAGE_BYTES)));
    appendFileSync(
      path,
      `${JSON.stringify({ label, content: starts.map((start) => text.toString("utf8", start, start + PASSAGE_BYTES)).join("\n") })}\n`,
    );
  }
}

export function scale({ train, scratch }) {
  const [small, large] = [10_000, 100_000].map((count) => {
    const [corpus, model] = [join(scratch, `${count}.jsonl`), join(scratch, `${count}.json`)];
    writePosts(corpus, train, count);
    const { seconds, peakMegabytes } = trainByCli(corpus, model);
    report(
      `${count} posts`,
      `${seconds.toFixed(0)} s, peak ${peakMegabytes.toFixed(0)} MB, model ${(gzipSync(readFileSync(model)).length / 1e6).toFixed(2)} MB gzipped`,
    );
    return seconds;
  });
  report("ten times the posts", `${times(large / small)} the time`);
}
