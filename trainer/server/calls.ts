// Calling a running splogsieve with its admin key.
import retry, { AbortError } from "p-retry";
import { InputError } from "../base/errors.ts";

const TIMEOUT = 60_000;
/** About a quarter of a minute in all. */
const RETRIES = { retries: 5, minTimeout: 500 };

export interface Server {
  url: string;
  /** While a key is being changed, it may know only one of these. */
  keys: string[];
  /** For one that runs in this process. */
  fetch?(url: URL, init: RequestInit): Promise<Response>;
}

/** A GET, or with `body` a POST, whose answer must have `type` in its media type. */
export async function call(
  server: Server,
  path: string,
  type: string,
  body?: object,
): Promise<{ text: string; link: string }> {
  const url = new URL(path, server.url);
  const unreachable = (error: Error): never => {
    throw new InputError(
      `${server.url}: no answer (${(error.cause as Error | undefined)?.message ?? error.message}). Check the address.`,
    );
  };
  const once = async (key: string): Promise<{ text: string; link: string } | undefined> => {
    const response = await (server.fetch ?? fetch)(url, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${key}` },
      body: JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT),
    }).catch(unreachable);
    if (response.status === 401) return undefined;
    if (response.ok && response.headers.get("Content-Type")?.includes(type))
      return { text: await response.text().catch(unreachable), link: response.headers.get("Link") ?? "" };
    const error = new InputError(
      `${server.url}: /${path.split("?")[0]} answered ${response.status}, and not as splogsieve does. Check the address and its database.`,
    );
    throw response.status >= 500 || response.status === 429 ? error : new AbortError(error);
  };
  for (const key of server.keys) {
    const answer = await retry(() => once(key), RETRIES);
    if (answer) return answer;
  }
  throw new InputError(
    `${server.url}: it refused SPLOGSIEVE_ADMIN_KEY. Set that to its admin key, or while you change the key, to NEW,OLD.`,
  );
}

export async function admin<Answer>(server: Server, path: string, body?: object): Promise<Answer> {
  return JSON.parse((await call(server, `v1/admin/${path}`, "json", body)).text);
}
