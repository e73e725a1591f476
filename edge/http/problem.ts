import { FieldError } from "../../shared/base/validate.ts";
import { NameOnSeveralSites } from "../moderation/erase.ts";
import { TooManyRules } from "../moderation/rules.ts";
import { StoreError } from "../store/store.ts";

const TITLES = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  413: "Content Too Large",
  500: "Internal Server Error",
  503: "Service Unavailable",
} as const;

export type ProblemStatus = keyof typeof TITLES;

/** An error that the caller is told of, as RFC 9457 problem JSON. */
export class Problem extends Error {
  readonly status: ProblemStatus;
  private readonly members: object;
  private readonly headers: Record<string, string>;

  constructor(
    status: ProblemStatus,
    detail: string,
    { headers = {}, ...members }: { field?: string; sites?: string[]; headers?: Record<string, string> } = {},
  ) {
    super(detail);
    this.status = status;
    this.members = members;
    this.headers = headers;
  }

  toResponse(): Response {
    const { status, message: detail, members } = this;
    return new Response(JSON.stringify({ type: "about:blank", title: TITLES[status], status, detail, ...members }), {
      status,
      headers: { ...this.headers, "Content-Type": "application/problem+json" },
    });
  }
}

export function errorResponse(error: Error): Response {
  if (error instanceof Problem) return error.toResponse();
  if (error instanceof FieldError) {
    const sites = error instanceof NameOnSeveralSites ? error.sites : undefined;
    return new Problem(400, `${error.message}.`, { field: error.field || undefined, sites }).toResponse();
  }
  if (error instanceof TooManyRules) return new Problem(413, error.message).toResponse();
  if (error instanceof StoreError) {
    if (error.cause) console.error(error.cause);
    return new Problem(503, error.message, { headers: error.mayRecover ? { "Retry-After": "30" } : {} }).toResponse();
  }
  // A caller that hung up while sending is no failure of ours.
  if ((error as { code?: string }).code !== "ECONNRESET") console.error(error);
  return new Problem(500, "splogsieve failed; its log has the cause.").toResponse();
}
