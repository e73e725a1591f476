import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { MAX_BODY_BYTES } from "../../shared/post/limits.ts";
import { Problem } from "./problem.ts";
import { decodeUtf8 } from "./utf8.ts";

export const limitBody: MiddlewareHandler = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError: () => new Problem(413, `The body is over ${MAX_BODY_BYTES} bytes. Send less.`).toResponse(),
});

/** workerd closes a connection whose body went unread, which would fail the caller's next request on it. */
export const drainBody: MiddlewareHandler = async (c, next) => {
  await next();
  const { raw } = c.req;
  if (raw.bodyUsed || !(Number(raw.headers.get("Content-Length") ?? Infinity) <= MAX_BODY_BYTES)) return;
  await raw.arrayBuffer().catch(() => {});
};

/** Whatever the Content-Type says, so that `curl -d` works. */
export async function readJson(c: Context): Promise<unknown> {
  try {
    const text = decodeUtf8(await c.req.raw.arrayBuffer());
    if (text === undefined) throw new Error("it has bytes of another encoding.");
    return JSON.parse(text);
  } catch (error) {
    throw new Problem(400, `The body is not valid JSON in UTF-8: ${(error as Error).message}`);
  }
}
