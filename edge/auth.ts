import type { MiddlewareHandler } from "hono";
import type { AppEnv } from "./env.ts";
import { Problem } from "./problem.ts";

/** Takes the same time wherever the first difference lies. A key that is not set matches nothing. */
export function matchesKey(given: string | undefined, key: string | undefined): boolean {
  if (!given || !key) return false;
  let difference = given.length ^ key.length;
  for (let i = 0; i < given.length; i++) difference |= given.charCodeAt(i) ^ key.charCodeAt(i % key.length);
  return difference === 0;
}

export function requireKey(secret: "SPLOGSIEVE_API_KEY"): MiddlewareHandler<AppEnv> {
  return (c, next) => {
    const given = /^bearer +(.+)$/i.exec(c.req.header("Authorization") ?? "")?.[1];
    if (matchesKey(given, c.env[secret])) return next();
    throw new Problem(401, `Send the secret ${secret} as "Authorization: Bearer <key>".`, {
      headers: { "WWW-Authenticate": "Bearer" },
    });
  };
}
