// Named keys for moderators. A key is shown once, and kept only as a hash.
import { FieldError } from "../../shared/base/validate.ts";
import type { Moderator } from "../store/reports.ts";
import type { Store } from "../store/store.ts";

/** Who the admin key is, in a history. */
export const ADMIN = "admin";
/** It saves asking the database about any other key. */
const KEY_PREFIX = "mod_";
const KEY_BYTES = 16;

const hex = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const hashOfKey = async (key: string): Promise<string> =>
  hex(new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(key))));

export async function addModerator(store: Store, name: string, blog?: string): Promise<Moderator & { key: string }> {
  const key = KEY_PREFIX + hex(crypto.getRandomValues(new Uint8Array(KEY_BYTES)));
  const added = name.toLowerCase() !== ADMIN && (await store.addModerator(name, await hashOfKey(key), blog));
  if (!added) throw new FieldError("name", "is taken. Choose another, or revoke that key first");
  return { ...added, key };
}

export async function moderatorWith(store: Store | undefined, key: string | undefined): Promise<Moderator | undefined> {
  return key?.startsWith(KEY_PREFIX) ? store?.moderatorWithKey(await hashOfKey(key)) : undefined;
}
