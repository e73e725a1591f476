import type { MiddlewareHandler } from "hono";
import { ADMIN, moderatorWith } from "../moderation/team.ts";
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

/** The secrets, a moderator's own key, and one for a single blog. */
export type Credential = KeyName | "moderator" | "owner";

/** Any one of `credentials` opens the route. */
export function requireKey(...credentials: Credential[]): MiddlewareHandler<AppEnv> {
  return async (c, next) => {
    const { keys, store } = c.get("runtime");
    const given = /^bearer +(.+)$/i.exec(c.req.header("Authorization") ?? "")?.[1];
    const opens = (secret: KeyName): boolean => credentials.includes(secret) && matchesKey(given, keys[secret]);
    if (opens("SPLOGSIEVE_ADMIN_KEY")) c.set("moderator", ADMIN);
    else if (!opens("SPLOGSIEVE_API_KEY")) {
      const moderator = await moderatorWith(store, given);
      if (!moderator)
        throw new Problem(401, `Send the secret ${credentials[0]} as "Authorization: Bearer <key>".`, {
          headers: { "WWW-Authenticate": "Bearer" },
        });
      if (!credentials.includes("moderator"))
        throw new Problem(403, `A moderator's key cannot do this. It needs ${credentials[0]}.`);
      if (moderator.blog !== undefined && !credentials.includes("owner"))
        throw new Problem(403, "A key for one blog cannot do this. It needs one for every blog.");
      c.set("moderator", moderator.name);
      c.set("blog", moderator.blog);
    }
    return next();
  };
}
