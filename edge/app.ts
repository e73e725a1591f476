import { Hono } from "hono";
import { validate } from "../shared/base/validate.ts";
import type { Model } from "../shared/model/load.ts";
import { loadModel } from "../shared/model/load.ts";
import { akismetRoutes } from "./akismet/routes.ts";
import { drainBody } from "./http/body.ts";
import type { AppEnv, Bindings } from "./http/context.ts";
import { moderationFor } from "./http/context.ts";
import { errorResponse, Problem } from "./http/problem.ts";
import { guardsOf } from "./http/route.ts";
import { aboutRoutes } from "./http/routes/about.ts";
import { labelRoutes } from "./http/routes/admin/labels.ts";
import { peopleRoutes } from "./http/routes/admin/people.ts";
import { postRoutes } from "./http/routes/admin/posts.ts";
import { reportRoutes } from "./http/routes/admin/reports.ts";
import { ruleRoutes } from "./http/routes/admin/rules.ts";
import { consoleRoutes } from "./http/routes/console.ts";
import { decisionRoute } from "./http/routes/decisions.ts";
import { exportRoute } from "./http/routes/export.ts";
import { feedbackRoute } from "./http/routes/feedback.ts";
import { scoreRoutes } from "./http/routes/score.ts";
import { learnOnSchedule } from "./moderation/learn.ts";
import type { Filter } from "./moderation/moderation.ts";
import { createFilter } from "./moderation/moderation.ts";
import { warmUp } from "./moderation/warm-up.ts";
import type { ConfigInput } from "./settings/config.ts";
import { configSchema } from "./settings/config.ts";
import { OUTBOX_CRON, WEBHOOK_SECRET } from "./settings/keys.ts";
import { d1Store } from "./store/d1/d1-store.ts";
import { WebhookSender } from "./webhook/sender.ts";

export interface WorkerOptions {
  /** The main model file, parsed. */
  model: unknown;
  /** Other parsed model files, under the names that the arms give. */
  models?: Record<string, unknown>;
  /** `splogsieve.json`, parsed. */
  config?: ConfigInput | object;
}

interface Trigger {
  scheduledTime: number;
  cron?: string;
}

const ROUTES = [
  ...[...scoreRoutes, feedbackRoute, decisionRoute, exportRoute],
  ...[...postRoutes, ...labelRoutes, ...ruleRoutes, ...reportRoutes, ...peopleRoutes],
  ...akismetRoutes,
];

export type WorkerApp = Hono<AppEnv> & {
  scheduled(controller: Trigger, env: Bindings): Promise<void>;
};

function filterFor({ model, models = {}, config = {} }: WorkerOptions): Filter {
  const loaded = new Map<unknown, Model>();
  return createFilter(validate(configSchema, config), (file) => {
    if (file !== undefined && !Object.hasOwn(models, file)) return undefined;
    const json = file === undefined ? model : models[file];
    if (!loaded.has(json)) loaded.set(json, loadModel(json));
    return loaded.get(json);
  });
}

function notFound({ routes }: Hono<AppEnv>, path: string): Problem {
  const allowed = [...new Set(routes.filter((route) => route.path === path).map(({ method }) => method))].join(", ");
  return allowed
    ? new Problem(405, `Use ${allowed}.`, { headers: { Allow: allowed } })
    : new Problem(404, "No such route. /openapi.json lists them.");
}

/** Call it at the top level of the Worker: a bad model or setting then stops start-up, and Cloudflare refuses the deploy. */
export function createWorker(options: WorkerOptions): WorkerApp {
  const filter = filterFor(options);
  const app = new Hono<AppEnv>().use(drainBody).onError(errorResponse);
  const { webhookUrl } = filter.config;
  const sender = webhookUrl === undefined ? undefined : new WebhookSender(webhookUrl);
  for (const route of [...aboutRoutes(ROUTES), ...ROUTES]) {
    for (const guard of guardsOf(route)) app.on(route.method, route.path, guard);
    app.on(route.method, route.path, async (c) => {
      const moderation = moderationFor(filter, c);
      const response = await route.respond(c, moderation);
      const { store, defer } = moderation;
      if (store && sender && (route.changesLabels || sender.isDue))
        defer(() => sender.run(store, c.env[WEBHOOK_SECRET]));
      return response;
    });
  }
  app.route("/", consoleRoutes).notFound((c) => notFound(app, c.req.path).toResponse());
  warmUp(filter);
  // Hono builds its router on the first match.
  app.router.match("POST", "/v1/score");
  return Object.assign(app, {
    async scheduled({ scheduledTime, cron }: Trigger, env: Bindings): Promise<void> {
      if (!env.DB) return;
      const store = d1Store(env.DB);
      await sender?.run(store, env[WEBHOOK_SECRET]).catch((error) => console.error("could not tell the host", error));
      if (cron === OUTBOX_CRON) return;
      await filter.pruner.prune(store, scheduledTime);
      await learnOnSchedule(filter, store);
    },
  });
}
