// Tells the host of labels and undos, as Standard Webhooks, in order and at least once.
import { Webhook } from "standardwebhooks";
import { keysIn, WEBHOOK_SECRET } from "../settings/keys.ts";
import type { OutboxEvent } from "../store/reports.ts";
import type { Store } from "../store/store.ts";

/** The free plan allows a request 50 calls of its own, and work after the response has 30 seconds. */
const EVENTS_PER_RUN = 40;
const MAX_RUN_TIME = 15_000;
const TIMEOUT = 10_000;
/** After a failure, requests that change no label leave the host alone for this long, and then for twice as long. */
const FIRST_PAUSE = 5000;
const MAX_PAUSE = 600_000;
/** An event that the host refuses this many times in a row lets other posts' events go first. */
const TRIES_BEFORE_YIELDING = 3;

interface Refusal {
  problem: string;
  /** It may be about this event alone. */
  wasAnswered: boolean;
}

async function send(
  url: string,
  secret: string | undefined,
  { event, body }: OutboxEvent,
): Promise<Refusal | undefined> {
  const [text, now] = [JSON.stringify(body), new Date()];
  const signatures = keysIn(secret).map((key) => new Webhook(key).sign(event, now, text));
  if (signatures.length === 0) return { problem: `the secret ${WEBHOOK_SECRET} is not set`, wasAnswered: false };
  const headers = {
    "Content-Type": "application/json",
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
  await response?.body?.cancel();
  if (response?.ok) return undefined;
  return {
    problem: response ? `it answered ${response.status}` : "it did not answer",
    wasAnswered: response !== undefined,
  };
}

/** An isolate's. One run goes at a time, so that an event is seldom sent twice. */
export class WebhookSender {
  private readonly url: string;
  /** Whether the outbox may hold more than the last run saw. */
  private hasMore = false;
  private busySince = -Infinity;
  private pause = 0;
  private pausedUntil = 0;

  constructor(url: string) {
    this.url = url;
  }

  /** Whether a passing request should go on with what is left. */
  get isDue(): boolean {
    return this.hasMore && Date.now() >= this.pausedUntil;
  }

  async run(store: Store, secret: string | undefined): Promise<void> {
    this.hasMore = true;
    // A run whose request was cancelled never says that it is over.
    if (Date.now() - this.busySince < MAX_RUN_TIME + TIMEOUT) return;
    this.busySince = Date.now();
    try {
      for (let left = EVENTS_PER_RUN, rounds = 0; this.hasMore && left > 0 && rounds < 5; rounds++) {
        this.hasMore = false;
        const events = await store.readOutbox(left);
        const taken = await this.sendInOrder(store, secret, events);
        this.hasMore ||= taken < events.length || events.length === left;
        left = taken < events.length ? 0 : left - taken;
      }
    } finally {
      this.busySince = -Infinity;
    }
  }

  /** Stops at the first that is not taken, and returns how many were. */
  private async sendInOrder(store: Store, secret: string | undefined, events: OutboxEvent[]): Promise<number> {
    let taken = 0;
    let refusal: Refusal | undefined;
    while (taken < events.length && !refusal && Date.now() - this.busySince < MAX_RUN_TIME) {
      refusal = events[taken].body && (await send(this.url, secret, events[taken]));
      if (!refusal) taken++;
    }
    if (taken > 0) await store.removeFromOutbox(events.slice(0, taken));
    this.pause = refusal ? Math.min(MAX_PAUSE, 2 * this.pause || FIRST_PAUSE) : 0;
    this.pausedUntil = Date.now() + this.pause;
    if (refusal) {
      const event = events[taken];
      await store.noteFailure(
        event,
        refusal.problem,
        refusal.wasAnswered && (event.tries + 1) % TRIES_BEFORE_YIELDING === 0,
      );
    }
    return taken;
  }
}
