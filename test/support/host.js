import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { verifyWebhook } from "../../integrations/client/client.ts";
import { WEBHOOK_SECRET } from "./client.js";

/** A host that takes webhooks. `answer` gives a status or `[status, headers]`, in time if it likes; nothing drops the connection. */
export async function startHost() {
  const host = { answer: () => 204, requests: [], taken: [] };
  const server = createServer(async (request, response) => {
    const { headers } = request;
    const body = await text(request);
    const event = verifyWebhook(body, headers, WEBHOOK_SECRET);
    host.requests.push({ body, headers, event });
    const [status, more] = [await host.answer(event)].flat();
    if (!status) return request.socket.destroy();
    if (status < 300) host.taken.push(event);
    response.writeHead(status, more).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(host, {
    url: `http://127.0.0.1:${server.address().port}/hook`,
    stop: () => server.close().closeAllConnections(),
  });
}
