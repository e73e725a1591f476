import type { RouteDescription } from "../../route.ts";
import { NEEDS_DATABASE } from "../../route.ts";

type Described = Omit<RouteDescription, "response" | "query">;

/** A route of the console's that only the admin key opens. */
export function forAdmin(
  method: RouteDescription["method"],
  path: string,
  operationId: string,
  summary: string,
): Described {
  return {
    method,
    path: `/v1/admin/${path}`,
    operationId,
    summary,
    keys: ["SPLOGSIEVE_ADMIN_KEY"],
    problems: NEEDS_DATABASE,
  };
}

/** One that a moderator's key opens too. */
export function forTeam(...described: Parameters<typeof forAdmin>): Described {
  return { ...forAdmin(...described), keys: ["SPLOGSIEVE_ADMIN_KEY", "moderator"] };
}

/** And a key for one blog. The route must keep it to that blog, by ../../one-blog.ts. */
export function forOwners(...described: Parameters<typeof forAdmin>): Described {
  return { ...forAdmin(...described), keys: ["SPLOGSIEVE_ADMIN_KEY", "moderator", "owner"] };
}
