import { afterAll, beforeAll, expect, test } from "vitest";
import { createWorker } from "../../dist/edge.js";
import { ADMIN_KEY, AKISMET_KEY, API_KEY } from "../support/client.js";
import { modelJson } from "../support/data.js";
import { startWithDatabase } from "../support/database.js";
import { RUNTIME } from "../support/isolates.js";
import { SPAM } from "../support/posts.js";
import { startWorker } from "../support/worker.js";

// Taken from the app itself, so that a new route is checked without anyone listing it.
const routes = [
  ...new Set(
    createWorker({ model: modelJson() })
      .routes.filter(({ method }) => method !== "ALL")
      .map(({ method, path }) => `${method} ${path}`),
  ),
];

let worker;
beforeAll(async () => {
  worker = await startWithDatabase();
});
afterAll(() => worker.stop());

test("with the database hanging or throwing, scoring answers the same and feedback says 503", async () => {
  const healthy = await worker.score(SPAM);
  for (const database of ["slow", "down"]) {
    await worker.control({ database, skew: 60_000 });
    expect({ ...(await worker.score(SPAM)), decision: "" }).toEqual({ ...healthy, decision: "" });
  }
  const { status } = await worker.post("/v1/feedback", { post: SPAM, label: "spam" });
  await worker.control({ database: "up" });
  expect(status).toBe(503);
});

async function routesOpenTo(key) {
  const open = [];
  for (const route of routes) {
    const [method, path] = route.split(" ");
    const isAkismet = path.includes("/1.1/");
    const response = await worker.send(
      method,
      path,
      isAkismet ? `api_key=${key}` : method === "POST" ? {} : undefined,
      key,
    );
    // The Akismet protocol refuses with status 200.
    if (isAkismet ? (await response.text()) !== "invalid" : response.status !== 401) open.push(route);
  }
  return open;
}

const PUBLIC = ["GET /health", "GET /openapi.json", "GET /console/", "GET /console"];

test("nothing but /health, /openapi.json and the sign-in page answers without a key", async () => {
  expect(routes.length).toBeGreaterThan(15);
  expect(await routesOpenTo(undefined)).toEqual(PUBLIC);
});

test("the API key opens no admin route", async () => {
  const beyondPublic = async (key) => (await routesOpenTo(key)).filter((route) => !PUBLIC.includes(route));
  expect(await beyondPublic(API_KEY)).toEqual([
    "POST /v1/score",
    "POST /v1/score/batch",
    "POST /v1/score/blog",
    "POST /v1/feedback",
    "POST /v1/report",
    "GET /v1/decisions/:id",
    "GET /v1/standing",
  ]);
  expect(await beyondPublic(ADMIN_KEY)).toEqual(expect.arrayContaining(["GET /v1/labels", "POST /v1/admin/rules"]));
});

test("a moderator's key labels under its name, cannot erase, export or make keys, and ends when it is revoked", async () => {
  const { id, key } = await worker.admin("POST", "moderators", { name: "First" });
  expect((await worker.post("/v1/admin/moderators", { name: "FIRST" }, ADMIN_KEY)).status).toBe(400);
  expect(JSON.stringify(await worker.rows("SELECT * FROM moderators"))).not.toContain(key);
  const forbidden = [];
  for (const route of routes.filter((name) => name.includes("/v1/")))
    if ((await worker.send(...route.split(" "), route.startsWith("POST") ? {} : undefined, key)).status === 403)
      forbidden.push(route);
  expect(forbidden.filter((route) => !/score|feedback|report/.test(route))).toEqual([
    "GET /v1/labels",
    "POST /v1/admin/retrainings",
    "GET /v1/admin/moderators",
    "POST /v1/admin/moderators",
    "DELETE /v1/admin/moderators/:id",
    "POST /v1/admin/erasures",
    "POST /v1/admin/erasures/preview",
    "POST /v1/admin/erasures/import",
  ]);
  await worker.post("/v1/admin/labels", { post: { content: "Labelled by a named key" }, label: "ham" }, key);
  await worker.admin("DELETE", `moderators/${id}`);
  expect(await routesOpenTo(key)).toEqual(PUBLIC);
  expect((await worker.admin("GET", "actions")).actions[0]).toMatchObject({ by: "First", label: "ham" });
});

test("the Akismet key opens the Akismet protocol and nothing else", async () => {
  expect(await routesOpenTo(AKISMET_KEY)).toEqual(
    routes.filter((route) => PUBLIC.includes(route) || route.includes("/1.1/")),
  );
});

test.runIf(RUNTIME === "workerd")(
  "with no database the Worker scores, with no decision, and says what feedback needs",
  async () => {
    const bare = await startWorker({ model: modelJson() });
    const result = await bare.score(SPAM);
    const problem = await (await bare.post("/v1/feedback", { post: SPAM, label: "spam" })).json();
    await bare.stop();
    expect([result.verdict, result.decision, problem.status, problem.detail]).toEqual([
      "spam",
      undefined,
      503,
      expect.stringContaining("Bind one as DB"),
    ]);
  },
);
