import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { MAX_BODY_BYTES } from "../shared/post.ts";
import { Problem } from "./problem.ts";

export const limitBody: MiddlewareHandler = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError: () => new Problem(413, `The body is over ${MAX_BODY_BYTES} bytes. Send less.`).toResponse(),
});

const utf8 = new TextDecoder();
const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });

/** Whatever the Content-Type says, so that `curl -d` works. */
export async function readJson(c: Context): Promise<unknown> {
  try {
    const bytes = await c.req.raw.arrayBuffer();
    const text = utf8.decode(bytes);
    // The strict decoder is slower, and only a replacement character can be a fault.
    return JSON.parse(text.includes("\ufffd") ? strictUtf8.decode(bytes) : text);
  } catch (error) {
    throw new Problem(400, `The body is not valid JSON in UTF-8: ${(error as Error).message}`);
  }
}
