import { Hono } from "hono";
import { type ConfigInput, configSchema } from "../shared/config.ts";
import { loadModel, type Model } from "../shared/model/load.ts";
import { validate } from "../shared/validate.ts";
import { drainBody } from "./body.ts";
import type { AppEnv, Bindings } from "./env.ts";
import { Experiment } from "./experiment.ts";
import { openApi } from "./openapi.ts";
import { errorResponse, Problem } from "./problem.ts";
import { adminRoutes } from "./routes/admin.ts";
import { akismetRoutes } from "./routes/akismet.ts";
import { consoleRoutes } from "./routes/console.ts";
import { feedbackRoutes } from "./routes/feedback.ts";
import { labelRoutes } from "./routes/labels.ts";
import { scoreRoutes } from "./routes/score.ts";
import { Service } from "./service.ts";
import { prune } from "./store/forget.ts";
import { warmUp } from "./warm-up.ts";

export interface WorkerOptions {
  /** The main model file, parsed. */
  model: unknown;
  /** Other parsed model files, under the names that the arms give. */
  models?: Record<string, unknown>;
  /** `splogsieve.json`, parsed. */
  config?: ConfigInput | object;
}

export type Worker = Hono<AppEnv> & { scheduled(controller: { scheduledTime: number }, env: Bindings): Promise<void> };

function serviceFor({ model, models = {}, config: given = {} }: WorkerOptions): Service {
  const config = validate(configSchema, given);
  const loaded = new Map<unknown, Model>();
  const modelOf = (file: string | undefined): Model | undefined => {
    if (file !== undefined && !Object.hasOwn(models, file)) return undefined;
    const json = file === undefined ? model : models[file];
    if (!loaded.has(json)) loaded.set(json, loadModel(json));
    return loaded.get(json);
  };
  return new Service(config, new Experiment(config, modelOf));
}

/** Call it at the top level of the Worker: a bad model or setting then stops start-up, and Cloudflare refuses the deploy. */
export function createWorker(options: WorkerOptions): Worker {
  const service = serviceFor(options);
  const { models } = service.experiment;
  const app = new Hono<AppEnv>()
    .use(drainBody)
    .get("/health", (c) => c.json({ status: "ok", models: models.map(({ file }) => file.id) }))
    .get("/openapi.json", (c) => c.json(openApi))
    .route("/", scoreRoutes(service))
    .route("/", feedbackRoutes)
    .route("/", labelRoutes)
    .route("/", adminRoutes(service))
    .route("/", consoleRoutes)
    .route("/", akismetRoutes(service))
    .onError(errorResponse);
  app.notFound((c) => {
    const allowed = [...new Set(app.routes.filter(({ path }) => path === c.req.path).map(({ method }) => method))].join(
      ", ",
    );
    const problem = allowed
      ? new Problem(405, `Use ${allowed}.`, { headers: { Allow: allowed } })
      : new Problem(404, "No such route. /openapi.json lists them.");
    return problem.toResponse();
  });
  warmUp(models[0]);
  // Hono builds its router on the first match.
  app.router.match("POST", "/v1/score");
  return Object.assign(app, {
    async scheduled({ scheduledTime }: { scheduledTime: number }, { DB }: Bindings): Promise<void> {
      if (DB) await prune(DB, service.config, scheduledTime);
    },
  });
}
