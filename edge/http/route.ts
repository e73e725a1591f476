// A route is declared once, with its schemas. The app and the OpenAPI description are both made from that.

import type { Context, MiddlewareHandler } from "hono";
import type * as v from "valibot";
import { validate } from "../../shared/base/validate.ts";
import type { Moderation } from "../moderation/moderation.ts";
import type { Credential } from "./auth.ts";
import { requireKey } from "./auth.ts";
import { limitBody, readJson } from "./body.ts";
import type { AppEnv } from "./context.ts";
import type { ProblemStatus } from "./problem.ts";

type Schema<T = unknown> = v.GenericSchema<unknown, T>;

export interface RouteDescription {
  method: "GET" | "POST" | "DELETE";
  /** As Hono writes it. */
  path: string;
  operationId: string;
  summary: string;
  /** Any one of these, as a bearer token, opens it. */
  keys: Credential[];
  /** Whether it may give or undo a label, which the host is then told of. */
  changesLabels?: boolean;
  query?: Schema;
  /** By media type. */
  request?: Record<string, Schema>;
  response: Record<string, Schema>;
  /** What each header of the response means. */
  headers?: Record<string, string>;
  /** Beyond those that follow from its keys and its input. */
  problems?: Partial<Record<ProblemStatus, string>>;
}

export interface Route extends RouteDescription {
  respond(c: Context<AppEnv>, moderation: Moderation): Response | Promise<Response>;
}

interface JsonRoute<Body, Query, Answer> extends Omit<RouteDescription, "query" | "request" | "response"> {
  query?: Schema<Query>;
  body?: Schema<Body>;
  /** Sees the body before its schema does. */
  screen?(body: unknown): void;
  answer: Schema<Answer>;
  handle(
    moderation: Moderation,
    input: { body: Body; query: Query; c: Context<AppEnv> },
  ): NoInfer<Answer> | Promise<NoInfer<Answer>>;
}

export const JSON_TYPE = "application/json";
export const NEEDS_DATABASE = { 503: "The database is not bound, or did not answer." };

export function jsonRoute<Body, Query, Answer>(route: JsonRoute<Body, Query, Answer>): Route {
  const { body: bodySchema, screen, answer, handle, ...description } = route;
  return {
    ...description,
    request: bodySchema && { [JSON_TYPE]: bodySchema },
    response: { [JSON_TYPE]: answer },
    async respond(c, moderation) {
      const given = bodySchema && (await readJson(c));
      screen?.(given);
      const body = (bodySchema && validate(bodySchema, given)) as Body;
      const query = (route.query && validate(route.query, c.req.query())) as Query;
      return c.json((await handle(moderation, { body, query, c })) as object);
    },
  };
}

const noStore: MiddlewareHandler = (c, next) => {
  c.header("Cache-Control", "no-store");
  return next();
};

/** What runs before a route responds. */
export function guardsOf({ method, keys, request }: RouteDescription): MiddlewareHandler<AppEnv>[] {
  return [
    ...(keys.length > 0 ? [requireKey(...keys)] : []),
    ...(request ? [limitBody] : []),
    ...(keys.includes("SPLOGSIEVE_ADMIN_KEY") || (method === "GET" && keys.length > 0) ? [noStore] : []),
  ];
}
