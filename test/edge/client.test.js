import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "vitest";
import { createClient, SplogsieveError } from "../../integrations/client/client.ts";
import { API_KEY } from "../support/client.js";
import { startWithDatabase } from "../support/database.js";
import { HAM, SPAM } from "../support/posts.js";

test("the client scores and gives feedback, and a refusal is an error", async () => {
  const worker = await startWithDatabase();
  const client = createClient({ url: worker.origin, key: API_KEY, timeout: 30_000 });
  try {
    const { verdict, variant, decision } = await client.score(SPAM, "plr");
    expect([verdict, variant]).toEqual(["spam", "plr"]);
    expect(await client.feedback({ decision, label: "spam" })).toMatchObject({ label: "spam", source: "site" });
    expect((await client.scoreBatch([HAM, SPAM])).map((result) => result.verdict)).toEqual(["allow", "spam"]);
    expect(await client.scoreBlog("b.example", [HAM])).toMatchObject({ blog: "b.example", verdict: "allow" });
    await expect(client.score({})).rejects.toMatchObject({ status: 400, field: "content" });
    await expect(createClient({ url: worker.origin, key: "wrong", timeout: 30_000 }).score(HAM)).rejects.toBeInstanceOf(
      SplogsieveError,
    );
  } finally {
    await worker.stop();
  }
});

test("a server that never answers is a timeout", async () => {
  const server = createServer(() => {}).listen(0, "127.0.0.1");
  await once(server, "listening");
  await expect(
    createClient({ url: `http://127.0.0.1:${server.address().port}`, key: "k", timeout: 50 }).score(HAM),
  ).rejects.toThrow("did not answer within 50 ms");
  server.close().closeAllConnections();
});
