// The key lives in the tab's session storage and travels in a header. With no cookie, no other site can act as the moderator.
import { SharedValue } from "./shared-value.ts";

const STORAGE_KEY = "splogsieve-key";
const TIMEOUT = 30_000;
/** An erasure goes through the whole database file. */
const ERASURE_TIMEOUT = 600_000;

/** While there is one, the sign-in form is shown, with its message. */
export const signInNeeded: SharedValue<{ message?: string } | undefined> = new SharedValue(
  sessionStorage.getItem(STORAGE_KEY) ? undefined : {},
);

export function setKey(key: string | undefined): void {
  if (key) sessionStorage.setItem(STORAGE_KEY, key);
  else sessionStorage.removeItem(STORAGE_KEY);
}

let hasWorked = false;

function refused(): Error {
  const message = hasWorked
    ? "Your key no longer works. Sign in again, and carry on where you were."
    : "That is not the admin key, or a moderator's.";
  hasWorked = false;
  setKey(undefined);
  // Several calls may be refused at once.
  if (!signInNeeded.value) signInNeeded.set({ message });
  return new Error(message);
}

export async function api<T>(method: string, path: string, body?: unknown): Promise<T> {
  const key = sessionStorage.getItem(STORAGE_KEY);
  if (!key || !/^[ -~]+$/.test(key)) throw refused();
  const response = await fetch(`v1/admin/${path}`, {
    method,
    headers: { Authorization: `Bearer ${key}` },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(path === "erasures" ? ERASURE_TIMEOUT : TIMEOUT),
  }).catch(() => {
    throw new Error("splogsieve could not be reached. Check your connection, and try again.");
  });
  if (response.status === 401) throw refused();
  const answer = await response.json().catch(() => undefined);
  if (!response.ok || !answer) throw new Error(answer?.detail ?? `splogsieve answered ${response.status}. Try again.`);
  hasWorked = true;
  return answer;
}

export type Query = Record<string, string | undefined>;

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}
