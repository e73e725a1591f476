export const API_KEY = "test-api-key";
export const ADMIN_KEY = "test-admin-key";
export const AKISMET_KEY = "0123456789ab";
export const WEBHOOK_SECRET = `whsec_${btoa("a secret that is only for tests")}`;
export const KEYS = {
  SPLOGSIEVE_WEBHOOK_SECRET: WEBHOOK_SECRET,
  SPLOGSIEVE_AKISMET_KEY: AKISMET_KEY,
  SPLOGSIEVE_API_KEY: API_KEY,
  SPLOGSIEVE_ADMIN_KEY: ADMIN_KEY,
};

export function clientOf(origin) {
  const send = (method, path, body, key) =>
    fetch(new URL(path, origin), {
      method,
      headers: key ? { Authorization: `Bearer ${key}` } : {},
      body: typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body),
    });
  const ok = async (pending) => {
    const response = await pending;
    if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
    return response.json();
  };
  return {
    origin,
    send,
    post: (path, body, key = API_KEY) => send("POST", path, body, key),
    score: (post, query = "") => ok(send("POST", `/v1/score${query}`, post, API_KEY)),
    feedback: (body, key = API_KEY) => ok(send("POST", "/v1/feedback", body, key)),
    admin: (method, path, body) => ok(send(method, `/v1/admin/${path}`, body, ADMIN_KEY)),
    /** Every line of the export, parsed. */
    async exported(query = "") {
      const lines = [];
      for (let url = `/v1/labels${query}`; url; ) {
        const response = await send("GET", url, undefined, ADMIN_KEY);
        if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
        lines.push(
          ...(await response.text())
            .split("\n")
            .filter(Boolean)
            .map((line) => JSON.parse(line)),
        );
        url = /<(.+)>; rel="next"/.exec(response.headers.get("Link"))?.[1];
      }
      return lines;
    },
  };
}

/** For an isolate that has controls.js. `control` first waits for all deferred work. */
export function controlledClientOf(origin) {
  const client = clientOf(origin);
  return {
    ...client,
    control: async (change = {}) => (await client.send("POST", "/control", change)).json(),
    /** One tick of the cron trigger, or of the server's timer. */
    async tick() {
      const response = await client.send("POST", "/tick");
      if (!response.ok) throw new Error(await response.text());
    },
  };
}
