import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { MAX_BODY_BYTES } from "../shared/post.ts";
import { Problem } from "./problem.ts";

export const limitBody: MiddlewareHandler = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError: () => new Problem(413, `The body is over ${MAX_BODY_BYTES} bytes. Send less.`).toResponse(),
});

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });

/** Whatever the Content-Type says, so that `curl -d` works. */
export async function readJson(c: Context): Promise<unknown> {
  try {
    return JSON.parse(utf8.decode(await c.req.raw.arrayBuffer()));
  } catch (error) {
    throw new Problem(400, `The body is not valid JSON in UTF-8: ${(error as Error).message}`);
  }
}
