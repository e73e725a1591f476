// The key lives in the tab's session storage and travels in a header. With no cookie, no other site can act as the moderator.
const STORAGE_KEY = "splogsieve-admin-key";

export class SignedOut extends Error {}

export function setKey(key: string | undefined): void {
  if (key) sessionStorage.setItem(STORAGE_KEY, key);
  else sessionStorage.removeItem(STORAGE_KEY);
}

export async function api<T>(method: string, path: string, body?: unknown): Promise<T> {
  const key = sessionStorage.getItem(STORAGE_KEY);
  if (!key || !/^[ -~]+$/.test(key)) throw new SignedOut("That is not the admin key.");
  const response = await fetch(`v1/admin/${path}`, {
    method,
    headers: { Authorization: `Bearer ${key}` },
    body: JSON.stringify(body),
  });
  if (response.status === 401) throw new SignedOut("That is not the admin key.");
  const answer = await response.json().catch(() => ({ detail: `The Worker answered ${response.status}.` }));
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}
