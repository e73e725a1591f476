import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { RuleSet } from "../../edge/moderation/rule-set.ts";
import { RuledScores } from "../../edge/moderation/ruled-scores.ts";
import { LIVE_BUCKETS } from "../../shared/live/live-vector.ts";
import { loadModel } from "../../shared/model/load.ts";
import { countsAsSpam } from "../../shared/scoring/binary-verdict.ts";
import { judgeBlog } from "../../shared/scoring/blog.ts";
import { stepFor } from "../../shared/scoring/label-step.ts";
import { score, withScores } from "../../shared/scoring/one-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";
import { readModel } from "../../trainer/base/model-file.ts";
import { readLines } from "../support/data.js";

// The starter, taken for a host's own model so that it may block.
const model = { ...loadModel(JSON.parse(readFileSync("dist/starter.json", "utf8"))), starter: false };
// Nor does it doubt its passages.
model.passages.psvm.constants.body += 3;
const rows = readdirSync("fixtures")
  .filter((name) => name.startsWith("en-"))
  .flatMap((name) => readLines(`fixtures/${name}`));
const paragraphs = rows
  .filter(({ label, content }) => label === "ham" && content.length > 200 && !/[<[]|http/.test(content))
  .map(({ content }) => content);
const article = (from) => paragraphs.slice(from, from + 6).join("\n\n");
const PITCH =
  "Best online casino bonus! Claim your free spins now, fast payouts guaranteed. Contact us on WhatsApp today at http://spins.example";
const padded = (from, pitch = PITCH) => ({ content: [article(from), pitch, article(from + 6)].join("\n\n") });
const passageOf = ({ reasons }) => reasons.find(({ code }) => code === "passage");

describe("a pitch holds its post, and is named, whatever honest text is around it", () => {
  test.each([
    ["body", padded(0)],
    ["body", { content: `${article(0)} ${PITCH} ${article(6)}`.replaceAll("\n", " ") }],
    ["title", { title: "Best online casino bonus! Claim your free spins now", content: article(0) }],
    ["author", { author: PITCH.split(" Contact")[0], authorUrl: "http://free-spins.example", content: article(0) }],
    [
      "hidden",
      { content: `${article(0)}<p hidden>${article(12)}</p><p hidden>${PITCH}</p><p hidden>${article(6)}</p>` },
    ],
    ["markup", { content: `${article(0)}<script>${PITCH}</script>` }],
    ["markup", { content: `${article(0)}<!-- ${padded(6).content} -->` }],
    ["markup", { content: `${article(0)} ![${PITCH}](x)` }],
  ])("in the %s", (place, post) => {
    for (const variant of ["psvm", "plr"]) {
      const result = score(model, post, variant);
      expect([result.verdict, result.probability < 0.5]).toEqual(["review", true]);
      expect(passageOf(result)).toMatchObject({ place, text: expect.stringContaining("casino bonus") });
    }
  });

  test("even half a million characters in", () => {
    const filler = `${article(0)}\n\n`.repeat(500_000 / article(0).length);
    expect(score(model, { content: filler + filler }).verdict).toBe("allow");
    const result = score(model, { content: `${filler}${PITCH}\n\n${filler}` });
    expect([result.verdict, result.reasons.at(-1).code]).toEqual(["review", "partial"]);
  });
});

test("the same articles are allowed with no pitch, or with one that the format says is not shown", () => {
  const posts = [
    padded(0, paragraphs[20]),
    { content: article(0), author: "Maria Olsen", authorUrl: "https://maria.example/blog" },
    { content: `${article(0)}<script>${PITCH}</script><!-- ${PITCH} -->`, format: "html" },
    { content: `${article(0)}<img src="data:image/png;base64,${"iVBORw0K+/".repeat(100_000)}">${article(6)}` },
  ];
  expect(posts.map((post) => score(model, post).verdict)).toEqual(posts.map(() => "allow"));
});

test("honest words in markup do not lower a score", () => {
  expect(score(model, { content: `${PITCH}<!-- ${article(0)} -->` }).logOdds).toBe(
    score(model, { content: PITCH }).logOdds,
  );
});

test("a model of format 1 reads markup, and no other passage", async () => {
  const old = await readModel("test/formats/model-1.json.gz");
  expect(passageOf(score(old, padded(0)))).toBeUndefined();
  expect(passageOf(score(old, { content: `${article(0)}<!-- ${PITCH} -->` }))).toMatchObject({ place: "markup" });
});

test("only a sure passage is spam to a client that cannot hold", () => {
  const result = score(model, padded(0));
  const withProbability = (probability) => ({ ...result, reasons: [{ ...passageOf(result), probability }] });
  expect([0.6, 0.95].map((probability) => countsAsSpam(withProbability(probability)))).toEqual([false, true]);
});

test("a blog of padded posts is held, and one with a single such post is not", () => {
  const verdictOn = (posts) =>
    judgeBlog(
      model,
      posts,
      posts.map((post) => score(model, post)),
    ).verdict;
  expect(verdictOn([0, 1, 2].map((from) => padded(from)))).toBe("review");
  expect(verdictOn([padded(0), { content: article(1) }, { content: article(2) }])).toBe("allow");
});

test("an allow rule takes its links out of a passage too", () => {
  const post = padded(0, `${PITCH} http://spins.example/bonus`);
  const ruleSet = new RuleSet([{ action: "allow", kind: "host", value: "spins.example" }]);
  const ruled = new RuledScores(post, { ruleSet, missing: [] }, new Workspace()).result({ model, variant: "psvm" });
  const excused = withScores(model, padded(0, PITCH.replace(" http://spins.example", "")), (scores) =>
    scores.result("psvm"),
  );
  expect(ruled.logOdds).toBeLessThanOrEqual(excused.logOdds + 0.01);
  expect(passageOf(ruled).text).not.toContain("spins.example");
});

describe("a label on a padded post", () => {
  const learn = (post, label) => {
    const weights = new Float32Array(LIVE_BUCKETS);
    withScores(model, post, (scores) => {
      const { size, z } = stepFor(scores, label, 10, "psvm", {});
      for (let entry = 0; entry < z.size; entry++) weights[z.indices[entry]] += size * z.values[entry];
    });
    return (other) => withScores(model, other, (scores) => scores.result("psvm", { weights }));
  };
  const mild = "Our team offers the best essay writing service at an affordable price, so contact us today to order.";

  test("of spam teaches its pitch, and not the stolen article", () => {
    const scoreAfter = learn(padded(0, mild), "spam");
    const lift = (post) => scoreAfter(post).partitions.live;
    expect(lift({ content: mild })).toBeGreaterThan(2 * lift({ content: article(0) }));
    expect(scoreAfter(padded(12, mild)).verdict).toBe("review");
  });

  test("of ham releases the passage that held it", () => {
    expect(learn(padded(0), "ham")(padded(12)).verdict).toBe("allow");
  });
});
