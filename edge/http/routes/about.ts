// What the Worker says of itself, to anyone.

import * as v from "valibot";
import { describeApi } from "../openapi.ts";
import type { Route, RouteDescription } from "../route.ts";
import { jsonRoute } from "../route.ts";

const healthRoute = jsonRoute({
  method: "GET",
  path: "/health",
  operationId: "health",
  summary: "The ids of the models in service",
  keys: [],
  answer: v.object({ status: v.string(), models: v.array(v.string()) }),
  handle: ({ experiment }) => ({ status: "ok", models: experiment.models.map(({ file }) => file.id) }),
});

/** The routes that describe the Worker, `others` included. */
export function aboutRoutes(others: RouteDescription[]): Route[] {
  let description: Record<string, unknown> | undefined;
  const own: Route[] = [
    healthRoute,
    jsonRoute({
      method: "GET",
      path: "/openapi.json",
      operationId: "openApi",
      summary: "This description",
      keys: [],
      answer: v.record(v.string(), v.unknown()),
      handle() {
        description ??= describeApi([...others, ...own]);
        return description;
      },
    }),
  ];
  return own;
}
