// As much of Cloudflare's D1 API as wrangler's remote commands call, on loopback, over real local D1 databases.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { modelJson } from "./data.js";
import { runScript } from "./migrate.js";
import { startWorker } from "./worker.js";

/** D1's limit for a statement. */
const MAX_STATEMENT = 100_000;

/** Each database comes with a Worker that is bound to it. */
export async function startCloudflareApi() {
  const databases = [];
  const files = new Map();
  async function create(name) {
    const worker = await startWorker({ model: modelJson() }, { d1Databases: ["DB"] });
    const database = { name, uuid: crypto.randomUUID(), worker, db: await worker.miniflare.getD1Database("DB") };
    databases.push(database);
    return database;
  }
  const shown = ({ name, uuid }) => ({ name, uuid });
  const complete = (result) => ({ success: true, status: "complete", messages: [], result });
  const calls = {
    query: ({ db }, { sql }) => runScript(db, sql),
    async import({ db }, { action, etag }) {
      if (action === "init") return { success: true, filename: etag, upload_url: `${origin}/files/${etag}` };
      const script = files.get(etag);
      if (script.split("\n").some((line) => Buffer.byteLength(line) > MAX_STATEMENT)) throw new Error("SQLITE_TOOBIG");
      const results = await runScript(db, script);
      return complete({ num_queries: results.length, final_bookmark: "", meta: results.at(-1).meta });
    },
    async export({ db }) {
      const [lines] = await db.prepare("PRAGMA miniflare_d1_export(?,?,?);").bind(false, false).raw();
      files.set("export", lines.join("\n"));
      return complete({ signed_url: `${origin}/files/export` });
    },
  };
  async function answer(method, path, body) {
    const [, uuid, call] = /^\/accounts\/stand-in\/d1\/database(?:\/([^/]+)\/(\w+))?$/.exec(path);
    if (!uuid) return method === "GET" ? databases.map(shown) : shown(await create(JSON.parse(body).name));
    return calls[call](
      databases.find((database) => database.uuid === uuid),
      JSON.parse(body),
    );
  }
  const server = createServer(async (request, response) => {
    const [{ pathname }, body] = [new URL(request.url, origin), await text(request)];
    if (pathname.startsWith("/files/")) {
      const name = pathname.slice("/files/".length);
      if (request.method === "PUT") files.set(name, body);
      return response.writeHead(200, { etag: createHash("md5").update(body).digest("hex") }).end(files.get(name));
    }
    const outcome = await answer(request.method, pathname, body).then(
      (result) => ({ success: true, errors: [], messages: [], result }),
      ({ message }) => ({ success: false, errors: [{ code: 7500, message }], messages: [] }),
    );
    response.writeHead(outcome.success ? 200 : 400).end(JSON.stringify(outcome));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    databases,
    create,
    env: { CLOUDFLARE_API_BASE_URL: origin, CLOUDFLARE_API_TOKEN: "stand-in", CLOUDFLARE_ACCOUNT_ID: "stand-in" },
    stop: () => Promise.all([server.close().closeAllConnections(), ...databases.map(({ worker }) => worker.stop())]),
  };
}
