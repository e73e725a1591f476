// The routes, for any runtime.
import type { Context } from "hono";
import { Hono } from "hono";
import { akismetRoutes } from "./akismet/routes.ts";
import { drainBody } from "./http/body.ts";
import type { AppEnv, Runtime } from "./http/context.ts";
import { errorResponse, Problem } from "./http/problem.ts";
import { guardsOf } from "./http/route.ts";
import { aboutRoutes } from "./http/routes/about.ts";
import { erasureRoutes } from "./http/routes/admin/erasures.ts";
import { labelRoutes } from "./http/routes/admin/labels.ts";
import { postRoutes } from "./http/routes/admin/posts.ts";
import { reportRoutes } from "./http/routes/admin/reports.ts";
import { ruleRoutes } from "./http/routes/admin/rules.ts";
import { teamRoutes } from "./http/routes/admin/team.ts";
import { consoleRoutes } from "./http/routes/console.ts";
import { decisionRoute } from "./http/routes/decisions.ts";
import { exportRoute } from "./http/routes/export.ts";
import { feedbackRoute } from "./http/routes/feedback.ts";
import { readerReportRoute } from "./http/routes/reader-report.ts";
import { scoreRoutes } from "./http/routes/score.ts";
import { writerRoutes } from "./http/routes/writers.ts";
import { WEBHOOK_SECRET } from "./settings/keys.ts";
import { sendWebhooks } from "./webhook/sender.ts";

const ROUTES = [
  ...[...scoreRoutes, feedbackRoute, readerReportRoute, decisionRoute, exportRoute, ...writerRoutes],
  ...[...postRoutes, ...labelRoutes, ...ruleRoutes, ...reportRoutes, ...teamRoutes, ...erasureRoutes],
  ...akismetRoutes,
];

function notFound({ routes }: Hono<AppEnv>, path: string): Problem {
  const allowed = [...new Set(routes.filter((route) => route.path === path).map(({ method }) => method))].join(", ");
  return allowed
    ? new Problem(405, `Use ${allowed}.`, { headers: { Allow: allowed } })
    : new Problem(404, "No such route. /openapi.json lists them.");
}

export function createApp(runtimeOf: (c: Context) => Runtime): Hono<AppEnv> {
  const app = new Hono<AppEnv>().use(drainBody).onError(errorResponse);
  app.use((c, next) => {
    c.set("runtime", runtimeOf(c));
    return next();
  });
  // After an action on many posts, passing requests go on with its webhooks.
  let hasMoreToSend = false;
  for (const route of [...aboutRoutes(ROUTES), ...ROUTES]) {
    for (const guard of guardsOf(route)) app.on(route.method, route.path, guard);
    app.on(route.method, route.path, async (c) => {
      const { filter, store, keys, defer } = c.get("runtime");
      const response = await route.respond(c, { ...filter, store, defer });
      const url = filter.config.webhookUrl;
      if (store && url && (route.changesLabels || hasMoreToSend)) {
        hasMoreToSend = false;
        defer(async () => {
          hasMoreToSend = (await sendWebhooks(store, url, keys[WEBHOOK_SECRET])).hasMore;
        });
      }
      return response;
    });
  }
  app.route("/", consoleRoutes).notFound((c) => notFound(app, c.req.path).toResponse());
  return app;
}
