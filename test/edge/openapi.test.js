import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createWorker } from "../../dist/edge.js";
import { withMissing } from "../../edge/moderation/ruled-scores.ts";
import { QUEUE_VIEWS } from "../../edge/store/reports.ts";
import { LIVE_BUCKETS } from "../../shared/live/live-vector.ts";
import { loadModel } from "../../shared/model/load.ts";
import { score, withScores } from "../../shared/scoring/one-post.ts";
import { ADMIN_KEY, AKISMET_KEY, API_KEY } from "../support/client.js";
import { modelJson } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";
import { HAM, SPAM } from "../support/posts.js";

let worker;
let description;
beforeAll(async () => {
  worker = await startWithDatabase({ config: { auditRate: 1 } });
  description = await (await worker.send("GET", "/openapi.json")).json();
});
afterAll(() => worker.stop());

const operations = () =>
  Object.entries(description.paths).flatMap(([path, item]) =>
    Object.keys(item).map((method) => `${method.toUpperCase()} ${path}`),
  );

/** Callers must expect new fields, but here one that is not described is a fault. */
const closed = (schema) =>
  JSON.parse(JSON.stringify(schema), (_, value) =>
    value?.type === "object" && value.properties ? { additionalProperties: false, ...value } : value,
  );

function faultsOf(schema, value) {
  const check = new Ajv({ strict: false }).compile(closed({ ...schema, components: description.components }));
  return check(value) ? [] : check.errors;
}

test("the description is valid, and has every route but the console's page", async () => {
  expect(await new Validator().validate(structuredClone(description))).toEqual({ valid: true });
  const routes = createWorker({ model: modelJson() }).routes.filter(
    ({ method, path }) => method !== "ALL" && !path.startsWith("/console"),
  );
  expect(new Set(operations())).toEqual(
    new Set(routes.map(({ method, path }) => `${method} ${path.replace(/:(\w+)/g, "{$1}")}`)),
  );
});

test("every route's real requests and responses fit it", async () => {
  const succeeded = new Set();
  const call = async (operation, { body, key = ADMIN_KEY, parameter, query = "", status = 200 } = {}) => {
    const [method, path] = operation.split(" ");
    const { requestBody, responses } = description.paths[path][method.toLowerCase()];
    const response = await worker.send(method, path.replace(/\{\w+\}/, parameter) + query, body, key);
    const type = response.headers.get("Content-Type").split(";")[0];
    const answer = await (/[/+]json$/.test(type) ? response.json() : response.text());
    expect(response.status, operation).toBe(status);
    expect(faultsOf(responses[status].content[type].schema, answer), operation).toEqual([]);
    if (typeof body === "object" && status !== 401)
      expect(faultsOf(requestBody.content["application/json"].schema, body).length === 0, operation).toBe(
        status === 200,
      );
    if (status === 200) succeeded.add(operation);
    return answer;
  };
  const api = { key: API_KEY };
  const rule = await call("POST /v1/admin/rules", { body: { action: "deny", kind: "host", value: "bad.example" } });
  const posts = [
    { ...SPAM, id: 1, blog: 7, title: null },
    { ...HAM, id: "two", author: "Al", format: "text" },
    { content: `${HAM.content.repeat(20)} http://bad.example <p hidden>${SPAM.content.repeat(30)}</p>` },
    { content: "Сегодня мы ходили в лес за грибами" },
  ];
  posts.push({ content: "бонус 5000 http://win.example", author: "Visitor" });
  const { decision } = await call("POST /v1/score", { ...api, body: posts[0], query: "?variant=plr" });
  const { results } = await call("POST /v1/score/batch", { ...api, body: { posts } });
  const blogs = [];
  for (const some of [posts, [SPAM]])
    blogs.push(await call("POST /v1/score/blog", { ...api, body: { blog: "b.example", posts: some } }));
  const labelled = { blog: "c.example", content: "A post about the garden" };
  await call("POST /v1/feedback", { ...api, body: { post: labelled, label: "spam" } });
  const padded = { content: `${posts[3].content.repeat(20)} ${SPAM.content}` };
  for (const body of [labelled, padded]) results.push(await call("POST /v1/admin/try", { body }));
  results.push(score(loadModel(modelJson("dist/starter.json")), SPAM));
  results.push(score(loadModel(modelJson()), { content: `> ${SPAM.content}\n\nSuch a casino bonus!` }));
  const weights = new Float32Array(LIVE_BUCKETS).fill(9);
  results.push(
    withScores(loadModel(modelJson()), { content: padded.content.slice(0, 300) }, (scores) =>
      scores.result("psvm", { weights, isBraked: true }),
    ),
  );
  results.push(withMissing(results[0], ["rules", "labels"]));
  const member = (i) => ({
    blog: `m${i}.example`,
    content: "See https://ring.example/",
    signals: { honeypot: i > 5, n: i % 2 },
  });
  const members = Array.from({ length: 40 }, (_, i) => member(i));
  await call("POST /v1/score/batch", { ...api, body: { posts: members.slice(0, 8) } });
  results.push(await call("POST /v1/admin/try", { body: member(8) }));
  for (const [i, post] of members.entries()) await worker.feedback({ post, label: i % 2 ? "spam" : "ham" });
  await worker.feedback({ post: member(41), label: "spam" });
  results.push(await call("POST /v1/admin/try", { body: { ...member(1), title: "Again" } }));
  const seen = [...results, ...blogs].flatMap(({ reasons }) => reasons);
  expect(faultsOf({ type: "array", items: description.components.schemas.Reason }, seen)).toEqual([]);
  expect(new Set(seen.map(({ code }) => code))).toEqual(
    new Set(description.components.schemas.Reason.oneOf.map(({ properties }) => properties.code.const)),
  );
  await worker.control();

  await call("POST /v1/feedback", { ...api, body: { decision, label: "spam" } });
  await call("POST /v1/feedback", { ...api, body: { decision: "0".repeat(32), label: "spam" } });
  for (const operation of operations().filter((name) => name.includes("/1.1/"))) {
    await call(operation, { body: `key=${AKISMET_KEY}&blog=a.example&comment_content=Hi`, parameter: AKISMET_KEY });
    await call(operation, { body: "", parameter: "wrong" });
  }
  const { action } = await call("POST /v1/admin/labels", { body: { decision, label: "ham", fromQueue: true } });
  const items = [];
  for (const view of QUEUE_VIEWS) {
    items.push((await call("GET /v1/admin/queue", { query: `?view=${view}` })).items[0]);
    expect(items.at(-1), view).toBeDefined();
  }
  await call("POST /v1/admin/retrainings", { body: { replaced: false, text: "The model stays." } });
  const reports = ["overview", "comparison", "rules", "summary", "counts", "actions", "models", "writers", "rings"];
  for (const path of ["health", "openapi.json", "v1/labels", ...reports.map((name) => `v1/admin/${name}`)])
    await call(`GET /${path}`);
  await call("GET /v1/decisions/{id}", { ...api, parameter: decision });
  await call("GET /v1/standing", { ...api, query: "?blog=b.example" });
  await call("POST /v1/report", { ...api, body: { decision } });
  const { key } = await call("GET /v1/admin/posts/{reference}", { parameter: decision });
  await call("POST /v1/admin/rescore", { body: { decisions: [decision] } });
  await call("POST /v1/admin/labels/batch", { body: { label: "spam", posts: [{ key }, { key: items[0].key }] } });
  await call("POST /v1/admin/rules/preview", { body: { action: "deny", kind: "host", value: "bad.example" } });
  const moderator = await call("POST /v1/admin/moderators", { body: { name: "First" } });
  await call("GET /v1/admin/moderators");
  await call("GET /v1/labels", { key: moderator.key, status: 403 });
  await call("DELETE /v1/admin/moderators/{id}", { parameter: moderator.id });
  await call("POST /v1/admin/try", { body: HAM });
  await call("DELETE /v1/admin/labels/{action}", { parameter: action });
  await call("POST /v1/admin/labels/{action}/redo", { parameter: action });
  await call("DELETE /v1/admin/rules/{id}", { parameter: rule.id });
  for (const path of ["/preview", ""]) await call(`POST /v1/admin/erasures${path}`, { body: { author: "Al" } });
  const erasures = (await worker.exported()).filter(({ erased }) => erased);
  await call("POST /v1/admin/erasures/import", { body: { erasures } });
  expect(succeeded).toEqual(new Set(operations()));

  await call("POST /v1/score", { ...api, body: { title: "no content" }, status: 400 });
  await call("POST /v1/score", { key: "wrong", body: HAM, status: 401 });
  await call("POST /v1/score/batch", { ...api, body: { posts: Array(101).fill(HAM) }, status: 413 });
  await call("POST /v1/feedback", { body: { label: "spam" }, status: 400 });
  await call("POST /v1/admin/erasures", { body: {}, status: 400 });
  await call("GET /v1/labels", { query: "?limit=0", status: 400 });
  expect(description.paths["/v1/labels"].get.parameters[1].schema).toEqual({
    type: "integer",
    minimum: 1,
    maximum: 1000,
    default: 500,
  });
  await call("DELETE /v1/admin/rules/{id}", { parameter: rule.id, status: 404 });
});
