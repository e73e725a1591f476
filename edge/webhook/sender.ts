// Tells the host of labels and undos, as Standard Webhooks: at least once, and each post's in order.
import { Webhook } from "standardwebhooks";
import { DAY, HOUR } from "../../shared/base/time.ts";
import { keysIn, WEBHOOK_SECRET } from "../settings/keys.ts";
import type { OutboxEvent, Unsent } from "../store/records.ts";
import type { Store } from "../store/store.ts";

/** The free plan allows a request 50 calls of its own, and work after the response has 30 seconds. */
const EVENTS_PER_RUN = 40;
const MAX_ROUNDS = 8;
const MAX_RUN_TIME = 15_000;
const TIMEOUT = 10_000;
/** A claimed event is left alone for longer than a run can last. */
const CLAIM_TIME = 60_000;
/** A host that is down costs a run only so many tries. */
const MAX_FAILURES = 3;
/** An event that failed waits this long, and twice as long after each further try, up to an hour. */
const FIRST_PAUSE = 5000;
const GONE = 410;

interface Refusal {
  problem: string;
  /** For how long the host has asked to be sent nothing at all. */
  pause?: number;
}

/** Retry-After is a number of seconds or a date. A host that says it is gone is asked again once a day. */
function pauseAskedBy({ status, headers }: Response): number | undefined {
  const after = headers.get("Retry-After") ?? "";
  const pause = status === GONE ? DAY : /^\d+$/.test(after) ? 1000 * Number(after) : Date.parse(after) - Date.now();
  return pause > 0 ? Math.min(DAY, pause) : undefined;
}

async function send(
  url: string,
  secret: string | undefined,
  { event, body }: OutboxEvent,
): Promise<Refusal | undefined> {
  const [text, now] = [JSON.stringify(body), new Date()];
  const signatures = keysIn(secret).map((key) => new Webhook(key).sign(event, now, text));
  if (signatures.length === 0) return { problem: `the secret ${WEBHOOK_SECRET} is not set` };
  const headers = {
    "Content-Type": "application/json",
    // A Worker sends none of its own, and firewalls in front of blogs refuse that.
    "User-Agent": "splogsieve-webhook",
    "webhook-id": event,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": signatures.join(" "),
  };
  const response = await fetch(url, {
    method: "POST",
    headers,
    body: text,
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT),
  }).catch(() => undefined);
  if (!response) return { problem: "it did not answer" };
  await response.body?.cancel().catch(() => {});
  if (!response.ok) return { problem: `it answered ${response.status}`, pause: pauseAskedBy(response) };
  // With plain permalinks, WordPress answers any /wp-json/ address with its home page.
  if (url.includes("/wp-json/") && response.headers.get("Content-Type")?.includes("text/html"))
    return { problem: "it answered with a web page. Give WordPress's address as /?rest_route=/splogsieve/v1/webhook" };
  return undefined;
}

/** Sends what is due. Any number of runs may go at once. `hasMore` says that it stopped short while all went well. */
export async function sendWebhooks(
  store: Store,
  url: string,
  secret: string | undefined,
): Promise<{ tried: number; hasMore: boolean }> {
  const deadline = Date.now() + MAX_RUN_TIME;
  let [tried, failures] = [0, 0];
  let pause: { url: string; until: number } | undefined;
  const mayGoOn = (): boolean => tried < EVENTS_PER_RUN && failures < MAX_FAILURES && !pause && Date.now() < deadline;
  for (let round = 0; round < MAX_ROUNDS && mayGoOn(); round++) {
    // A claim is a write, so it grows only while the host takes what it is sent.
    const most = failures > 0 ? 1 : Math.min(EVENTS_PER_RUN - tried, 3 ** round);
    const events = await store.claimEvents(url, most, Date.now() + CLAIM_TIME);
    if (events.length === 0) return { tried, hasMore: false };
    const [taken, unsent]: [string[], Unsent[]] = [[], []];
    for (const { event, tries, body } of events) {
      if (!mayGoOn()) {
        unsent.push({ event, tries, due: 0 });
        continue;
      }
      tried++;
      const refusal = await send(url, secret, { event, tries, body });
      if (!refusal) {
        taken.push(event);
        continue;
      }
      failures++;
      if (refusal.pause) pause = { url, until: Date.now() + refusal.pause };
      unsent.push({
        event,
        tries: tries + 1,
        due: Date.now() + Math.min(HOUR, FIRST_PAUSE * 2 ** tries),
        problem: refusal.problem,
      });
    }
    await store.returnEvents(taken, unsent, pause);
  }
  return { tried, hasMore: failures === 0 };
}
