import type { Context, MiddlewareHandler } from "hono";
import type { KeyName } from "../settings/keys.ts";
import { keysIn } from "../settings/keys.ts";
import type { AppEnv } from "./context.ts";
import { Problem } from "./problem.ts";

/** Takes the same time wherever the first difference lies. */
function isKey(given: string, key: string): boolean {
  let difference = given.length ^ key.length;
  for (let i = 0; i < given.length; i++) difference |= given.charCodeAt(i) ^ key.charCodeAt(i % key.length);
  return difference === 0;
}

/** A secret that is not set matches nothing. */
export function matchesKey(given: string | undefined, secret: string | undefined): boolean {
  return given !== undefined && keysIn(secret).some((key) => isKey(given, key));
}

export function hasKey(c: Context<AppEnv>, secret: KeyName): boolean {
  return matchesKey(/^bearer +(.+)$/i.exec(c.req.header("Authorization") ?? "")?.[1], c.env?.[secret]);
}

/** Any one of `secrets` opens the route. */
export function requireKey(...secrets: KeyName[]): MiddlewareHandler<AppEnv> {
  return (c, next) => {
    if (secrets.some((secret) => hasKey(c, secret))) return next();
    throw new Problem(401, `Send the secret ${secrets[0]} as "Authorization: Bearer <key>".`, {
      headers: { "WWW-Authenticate": "Bearer" },
    });
  };
}
