import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inspect, score } from "../../shared/index.ts";
import { readModel } from "../../trainer/base/model-file.ts";
import { fixtures } from "../support/data.js";

function nameAndWeight(line) {
  const [, name, weight] = /^(.*?)(-?[\d.]*)$/s.exec(line);
  return [name, Number(weight)];
}

/** Sums of 32-bit floats depend a little on their order, which may also round a reason's weight the other way. */
function nearly([verdict, logOdds, category, reasons]) {
  const near = reasons.map(nameAndWeight).map(([name, weight]) => [name, expect.closeTo(weight, 2.5)]);
  return [verdict, expect.closeTo(Number(logOdds), 4), category, near];
}

test.each([1, 3])(
  "a model of format %i gives each fixture its pinned tokens, links, log-odds and reasons",
  async (format) => {
    const model = await readModel(`test/formats/model-${format}.json.gz`);
    const pinned = readFileSync(`test/pinned/fixtures-under-model-${format}.jsonl`, "utf8").trimEnd().split("\n");
    expect(pinned).toHaveLength(fixtures.length);
    fixtures.forEach((post, i) => {
      const expected = JSON.parse(pinned[i]);
      const { tokens, links } = inspect(post);
      const [psvm, plr] = ["psvm", "plr"].map((variant) => {
        const { verdict, logOdds, category = null, reasons } = score(model, post, variant);
        return [verdict, logOdds, category, reasons.map((reason) => nameAndWeight(Object.values(reason).join(" ")))];
      });
      expect({ id: post.id, tokens: tokens.join(" "), links, psvm, plr }).toEqual({
        ...expected,
        psvm: nearly(expected.psvm),
        plr: nearly(expected.plr),
      });
    });
  },
);
