import { expect, test } from "vitest";
import { inspect, score } from "../../shared/index.ts";
import { readModel } from "../../trainer/fit/model-file.ts";
import { fixtures, toLines } from "../support/data.js";

test("the format-1 model gives each fixture its pinned tokens, links, log-odds and reasons", async () => {
  const model = await readModel("test/formats/model-1.json.gz");
  const lines = fixtures.map((post) => {
    const { tokens, links } = inspect(post);
    const [psvm, plr] = ["psvm", "plr"].map((variant) => {
      const { verdict, logOdds, category, reasons } = score(model, post, variant);
      return [verdict, logOdds.toFixed(9), category, reasons.map((reason) => Object.values(reason).join(" "))];
    });
    return { id: post.id, tokens: tokens.join(" "), links, psvm, plr };
  });
  await expect(toLines(lines)).toMatchFileSnapshot("../pinned/fixtures-under-model-1.jsonl");
});
