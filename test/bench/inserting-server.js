// The server's peer: Hono on Node, which only parses each post and inserts one of our rows with it, as durably as we do.
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import Database from "libsql";

const [path, port] = process.argv.slice(2);
const db = new Database(path);
db.exec("PRAGMA synchronous = FULL");
const [row] = db.prepare("SELECT * FROM decisions WHERE picked IS NULL LIMIT 1").all();
const insert = db.prepare(`INSERT INTO decisions (${Object.keys(row)}) VALUES (${Object.keys(row).map(() => "?")})`);
const app = new Hono().post("/v1/score", async (c) => {
  const id = Date.now().toString(16).padStart(12, "0") + crypto.randomUUID().slice(-20);
  insert.run(Object.values({ ...row, id, post: JSON.stringify(await c.req.json()) }));
  return c.json({ id });
});
serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(port) }, () => console.error("Ready"));
