export const KEY_NAMES = ["SPLOGSIEVE_API_KEY", "SPLOGSIEVE_ADMIN_KEY", "SPLOGSIEVE_AKISMET_KEY"] as const;
export type KeyName = (typeof KEY_NAMES)[number];

export const WEBHOOK_SECRET = "SPLOGSIEVE_WEBHOOK_SECRET";

export type Keys = Partial<Record<KeyName | typeof WEBHOOK_SECRET, string>>;

/** While a key is being changed, its secret holds the new and the old one, with a comma between. */
export function keysIn(secret: string | undefined): string[] {
  return secret?.split(/[\s,]+/).filter(Boolean) ?? [];
}
