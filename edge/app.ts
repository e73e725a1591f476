import { Hono } from "hono";
import { loadModel } from "../shared/model/load.ts";
import type { AppEnv } from "./env.ts";
import { openApi } from "./openapi.ts";
import { errorResponse, Problem } from "./problem.ts";
import { scoreRoutes } from "./routes/score.ts";
import { warmUp } from "./warm-up.ts";

export interface WorkerOptions {
  /** The parsed model file. */
  model: unknown;
}

/** Call it at the top level of the Worker: a bad model then stops start-up, and Cloudflare refuses the deploy. */
export function createWorker(options: WorkerOptions): Hono<AppEnv> {
  const model = loadModel(options.model);
  const app = new Hono<AppEnv>()
    .get("/health", (c) => c.json({ status: "ok", models: [model.file.id] }))
    .get("/openapi.json", (c) => c.json(openApi))
    .route("/", scoreRoutes(model))
    .onError(errorResponse);
  warmUp(model);
  // Hono builds its router on the first match.
  app.router.match("POST", "/v1/score");
  return app.notFound((c) => {
    const allowed = [...new Set(app.routes.filter(({ path }) => path === c.req.path).map(({ method }) => method))].join(
      ", ",
    );
    const problem = allowed
      ? new Problem(405, `Use ${allowed}.`, { headers: { Allow: allowed } })
      : new Problem(404, "No such route. /openapi.json lists them.");
    return problem.toResponse();
  });
}
