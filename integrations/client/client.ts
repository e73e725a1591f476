import { Webhook } from "standardwebhooks";
import type { Label, Post } from "../../shared/post/post.ts";
import type { DecisionState, WebhookEvent, WriterVerdict } from "../../shared/scoring/decision-state.ts";
import type { ServedResult } from "../../shared/scoring/result.ts";

export type { DecisionState, WebhookEvent, WriterVerdict };

export interface ClientOptions {
  /** The Worker's address. */
  url: string;
  key: string;
  /** In milliseconds, for a whole call. */
  timeout?: number;
}

export interface Receipt {
  /** False only for a post that was erased. */
  stored: boolean;
  /** The label that now stands, and whose it is. */
  label: Label;
  source: "moderator" | "site";
  /** False when the Worker has no text for the decision: send the post too. */
  trainable: boolean;
}

export interface Client {
  score(post: Post, variant?: string): Promise<ServedResult>;
  scoreBatch(posts: Post[], variant?: string): Promise<ServedResult[]>;
  scoreBlog(
    blog: string,
    posts: Post[],
    variant?: string,
  ): Promise<ServedResult & { blog: string; results: ServedResult[] }>;
  feedback(feedback: { label: Label } & ({ decision: string; post?: Post } | { post: Post })): Promise<Receipt>;
  /** Its verdict, and the label that now stands. */
  decision(id: string): Promise<DecisionState>;
  /** A reader's report. `listed` is false if a moderator has labelled the post already. */
  report(of: { decision: string; post?: Post } | { post: Post }): Promise<{ decision: string; listed: boolean }>;
  /** The verdict on a blog or an account, from the posts that it has sent so far. */
  standing(of: { blog: string } | { authorId: string }): Promise<WriterVerdict>;
}

/** A call that gave no verdict. `status` is absent when there was no answer in time. */
export class SplogsieveError extends Error {
  readonly status: number | undefined;
  readonly field: string | undefined;

  constructor(message: string, { status, field, cause }: { status?: number; field?: string; cause?: unknown }) {
    super(message, { cause });
    this.name = "SplogsieveError";
    this.status = status;
    this.field = field;
  }
}

export function createClient({ url, key, timeout = 2000 }: ClientOptions): Client {
  const call = async <T>(path: string, body?: object, variant?: string): Promise<T> => {
    const target = new URL(path, url.endsWith("/") ? url : `${url}/`);
    if (variant) target.searchParams.set("variant", variant);
    let status: number | undefined;
    let answer: { detail?: string; field?: string };
    try {
      const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json" };
      const response = await fetch(target, {
        method: body ? "POST" : "GET",
        headers,
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(timeout),
      });
      status = response.status;
      answer = await response.json();
    } catch (cause) {
      const problem =
        (cause as Error).name === "TimeoutError"
          ? `did not answer within ${timeout} ms`
          : status
            ? `answered ${status} with no JSON`
            : "could not be reached";
      throw new SplogsieveError(`splogsieve ${problem}.`, { status, cause });
    }
    if (status !== 200)
      throw new SplogsieveError(answer.detail ?? `splogsieve answered ${status}.`, { status, field: answer.field });
    return answer as T;
  };
  return {
    score: (post, variant) => call("v1/score", post, variant),
    scoreBatch: async (posts, variant) =>
      (await call<{ results: ServedResult[] }>("v1/score/batch", { posts }, variant)).results,
    scoreBlog: (blog, posts, variant) => call("v1/score/blog", { blog, posts }, variant),
    feedback: (feedback) => call("v1/feedback", feedback),
    decision: (id) => call(`v1/decisions/${encodeURIComponent(id)}`),
    report: (of) => call("v1/report", of),
    standing: (of) => call(`v1/standing?${new URLSearchParams(of)}`),
  };
}

/**
 * The event in a webhook, if `secret` signed it within five minutes; otherwise it throws. `body` must be the very text that
 * came. `headers` may be a `Headers`, or Node's plain object.
 */
export function verifyWebhook(
  body: string,
  headers: Headers | Record<string, string | string[] | undefined>,
  secret: string,
): WebhookEvent {
  const plain = headers instanceof Headers ? Object.fromEntries(headers) : headers;
  try {
    return new Webhook(secret).verify(body, plain as Record<string, string>) as WebhookEvent;
  } catch (cause) {
    throw new SplogsieveError(`This webhook is not from your Worker: ${(cause as Error).message}`, {
      status: 401,
      cause,
    });
  }
}
