import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { createClient, verifyWebhook } from "../../integrations/client/client.ts";
import { range } from "../../trainer/base/arrays.ts";
import { API_KEY, WEBHOOK_SECRET } from "../support/client.js";
import { modelJson } from "../support/data.js";
import { startIsolates } from "../support/isolates.js";
import { HAM } from "../support/posts.js";

const host = { statusFor: () => 204, taken: [], last: undefined };
const server = createServer(async (request, response) => {
  host.last = { body: await text(request), headers: request.headers };
  const event = verifyWebhook(host.last.body, request.headers, WEBHOOK_SECRET);
  const status = host.statusFor(event);
  if (!status) return request.socket.destroy();
  if (status < 300) host.taken.push(event);
  response.writeHead(status).end();
});

let cluster;
let worker;
beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const config = { liveLearning: false, webhookUrl: `http://127.0.0.1:${server.address().port}/hook` };
  cluster = await startIsolates(range(2).map(() => ({ model: modelJson(), config })));
  [worker] = cluster.isolates;
});
beforeEach(() => Object.assign(host, { statusFor: () => 204, taken: [] }));
afterAll(() => Promise.all([cluster.stop(), server.close().closeAllConnections()]));

async function scored(ids, more) {
  const posts = ids.map((id) => ({ id, content: `${HAM.content} ${id}`, ...more }));
  const { results } = await (await worker.post("/v1/score/batch", { posts })).json();
  await worker.control();
  return results.map(({ decision }) => decision);
}

async function act(...call) {
  const answer = await worker.admin(...call);
  await worker.control();
  return answer;
}
const label = (decision, given, more) => act("POST", "labels", { decision, label: given, ...more });
const told = () => host.taken.map(({ type, id, label = "none" }) => `${type} ${id} ${label}`);

test("a label and its undo are signed, and a changed body or another secret is refused", async () => {
  const [decision] = await scored(["one"], { blog: "a.example" });
  const { action } = await label(decision, "spam");
  const state = { decision, id: "one", verdict: "allow", label: "spam", source: "moderator" };
  expect(host.taken).toEqual([{ type: "label.given", timestamp: expect.any(String), blog: "a.example", ...state }]);
  expect(await createClient({ url: worker.origin, key: API_KEY, timeout: 30_000 }).decision(decision)).toEqual(state);
  const { body, headers } = host.last;
  expect(() => verifyWebhook(body.replace("spam", "ham"), headers, WEBHOOK_SECRET)).toThrow(/not from your Worker/);
  expect(() => verifyWebhook(body, new Headers(headers), `whsec_${btoa("another")}`)).toThrow(/not from your Worker/);
  await act("DELETE", `labels/${action}`);
  await act("DELETE", `labels/${action}`);
  expect(told()).toEqual(["label.given one spam", "label.undone one none"]);
});

test("a host that is down for a while gets every event in the end, in order, from whichever isolate runs", async () => {
  const ids = range(45).map((i) => `down${i}`);
  const decisions = await scored(ids, { blog: "splog.example", type: "blog-post" });
  host.statusFor = () => undefined;
  const { action } = await label(decisions[0], "ham");
  host.statusFor = () => 503;
  await act("DELETE", `labels/${action}`);
  await label(decisions[0], "spam", { wholeWriter: true });
  expect([told(), (await worker.admin("GET", "summary")).warnings]).toEqual([
    [],
    [expect.stringMatching(/not taken 47 of its events/)],
  ]);

  host.statusFor = () => 200;
  for (const _ of range(2)) await cluster.isolates[1].runSchedule();
  expect(told().filter((line) => line.includes("down0 "))).toEqual([
    "label.given down0 ham",
    "label.undone down0 none",
    "label.given down0 spam",
  ]);
  expect(
    told()
      .filter((line) => line.endsWith("spam"))
      .sort(),
  ).toEqual(ids.map((id) => `label.given ${id} spam`).sort());
  expect(await cluster.rows("SELECT * FROM outbox")).toEqual([]);
});

test("every copy of a post is announced, but a ham label not for one that is signed with another site", async () => {
  const comment = { type: "comment", author: "Al", blog: "copies.example", content: "The same words each time" };
  const [first] = await scored(["a", "b"], comment);
  await scored(["signed"], { ...comment, authorUrl: "shop.example" });
  await scored(["unlike"], { ...comment, content: "Other words" });
  await label(first, "spam");
  await scored(["c"], comment);
  await label(first, "ham");
  const events = ["a ham", "a spam", "b ham", "b spam", "c ham", "signed spam"];
  expect(told().sort()).toEqual(events.map((event) => `label.given ${event}`));
});

test("an event that the host keeps refusing holds up no other post's", async () => {
  const [refused, other] = await scored(["refused", "other"]);
  host.statusFor = ({ id }) => (id === "refused" ? 500 : 200);
  await label(refused, "spam");
  await label(other, "ham");
  for (const _ of range(2)) await worker.runSchedule();
  expect(told()).toEqual(["label.given other ham"]);
  host.statusFor = () => 200;
  await worker.runSchedule();
  expect(told()).toEqual(["label.given other ham", "label.given refused spam"]);
});
