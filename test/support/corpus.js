import { range } from "../../trainer/base/arrays.ts";
import { seededRandom } from "../../trainer/base/random.ts";
import { fixtures } from "./data.js";

const sentencesOf = (label) =>
  fixtures
    .filter((row) => row.label === label)
    .flatMap(({ content }) => content.split(/(?<=[.!?] |[。！])/))
    .filter((sentence) => sentence.length > 15 && !/[<[`]/.test(sentence));
const sentences = { spam: sentencesOf("spam"), ham: sentencesOf("ham") };

/** As many posts as a test needs, each spliced from the fixtures' sentences of one label. */
export function splicedPosts(count, seed) {
  const random = seededRandom(seed);
  return range(count).map((i) => {
    const label = random() < 0.3 ? "spam" : "ham";
    const content = range(4)
      .map(() => sentences[label][Math.floor(random() * sentences[label].length)])
      .join(" ");
    return { id: `p${seed}-${i}`, label, content };
  });
}
