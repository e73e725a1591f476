import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { RuleSet } from "../../edge/moderation/rule-set.ts";
import { RuledScores } from "../../edge/moderation/ruled-scores.ts";
import { renderer } from "../../shared/markup/render.ts";
import { loadModel } from "../../shared/model/load.ts";
import { VARIANTS } from "../../shared/model/variant.ts";
import { score } from "../../shared/scoring/one-post.ts";
import { PostScores } from "../../shared/scoring/post-scores.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { tokenize } from "../../shared/text/tokenize.ts";
import { Workspace, WorkspacePool } from "../../shared/wasm/workspace.ts";
import { readModel } from "../../trainer/base/model-file.ts";
import { fixtures, modelJson } from "../support/data.js";
import { HAM, SPAM } from "../support/posts.js";

vi.mock("../../shared/markup/render.ts", { spy: true });
vi.mock("../../shared/text/tokenize.ts", { spy: true });

const models = [loadModel(modelJson()), await readModel("test/formats/model-1.json.gz")];
const hiding = {
  content: `${HAM.content} <a href="http://a.example"></a> www.b.example <p hidden>${SPAM.content}</p>`,
};
const long = { content: fixtures.map(({ content }) => content).join("\n\n") };

test("two posts and two models, in any interleaving, give the results of scoring each alone", () => {
  const post = fc.oneof(fc.constantFrom(...fixtures), fc.constantFrom(...fixtures), fc.constantFrom(hiding, long));
  const step = fc.tuple(fc.nat(1), fc.nat(1), fc.constantFrom("score", ...VARIANTS));
  const workspace = new Workspace();
  fc.assert(
    fc.property(fc.tuple(post, post), fc.array(step, { minLength: 8, maxLength: 16 }), (posts, steps) => {
      workspace.reset();
      const parsed = posts.map((one) => new ParsedPost(one, workspace));
      const scores = [[], []];
      for (const [p, m, action] of steps) {
        scores[p][m] ??= new PostScores(models[m], parsed[p], workspace);
        if (action === "score") continue;
        expect(scores[p][m].result(action)).toEqual(score(models[m], posts[p], action));
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("workspaces that share a kernel do not disturb each other", () => {
  const pool = new WorkspacePool();
  const kept = pool.take();
  const scores = new PostScores(models[0], new ParsedPost(hiding, kept), kept);
  pool.lend((other) => new PostScores(models[1], new ParsedPost(long, other), other).result("plr"));
  expect(scores.result("psvm")).toEqual(score(models[0], hiding));
});

test("a post's scores outlast the growth of the kernel's memory", () => {
  const workspace = new Workspace();
  const scores = new PostScores(models[0], new ParsedPost(hiding, workspace), workspace);
  const { buffer } = workspace.kernel;
  new ParsedPost({ content: "㌀".repeat(90_000), format: "text" }, new Workspace(workspace.kernel)).views();
  expect(workspace.kernel.buffer).not.toBe(buffer);
  expect(scores.result("psvm")).toEqual(score(models[0], hiding));
});

test("a pool's memory is bounded, whether its workspaces come back or are lost", () => {
  const pool = new WorkspacePool();
  const expected = score(models[0], hiding);
  const megabytesAfter = (workspace) => {
    expect(new PostScores(models[0], new ParsedPost(hiding, workspace), workspace).result("psvm")).toEqual(expected);
    return workspace.kernel.buffer.byteLength / 1e6;
  };
  const returned = Array.from({ length: 100 }, () => pool.lend(megabytesAfter));
  expect(returned.at(-1)).toBe(returned[0]);
  const lost = Array.from({ length: 100 }, () => megabytesAfter(pool.take()));
  expect(Math.max(...lost)).toBeLessThan(returned[0] + 20);
});

test("an author's name of any length takes no more of the kernel's memory than a short one", () => {
  const bytesAfter = (author) => {
    const workspace = new Workspace();
    new PostScores(models[0], new ParsedPost({ ...HAM, author }, workspace), workspace).result("psvm");
    return workspace.kernel.buffer.byteLength;
  };
  expect(bytesAfter("a ".repeat(1e6))).toBeLessThan(bytesAfter("a b") + 2e6);
});

test("a post whose workspace was reset gives an error, not another post's reasons", () => {
  const workspace = new Workspace();
  const parsed = new ParsedPost(SPAM, workspace);
  const scores = new PostScores(models[0], parsed, workspace);
  workspace.reset();
  expect(() => scores.result("psvm")).toThrow(/was reset/);
  expect(() => parsed.views()).toThrow(/was reset/);
});

test.each([
  ["no rule", [], 4],
  ["a rule that excuses an address in the text", [{ action: "allow", kind: "host", value: "b.example" }], 7],
])("with %s, four arms of two models share one parse", (_, rules, readings) => {
  vi.clearAllMocks();
  const scores = new RuledScores(hiding, { ruleSet: new RuleSet(rules), missing: [] }, new Workspace());
  for (const model of models) for (const variant of VARIANTS) scores.result({ model, variant });
  expect([renderer.mock.calls.length, tokenize.mock.calls.length]).toEqual([1, readings]);
});
