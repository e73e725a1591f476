export const KEY_NAMES = ["SPLOGSIEVE_API_KEY", "SPLOGSIEVE_ADMIN_KEY", "SPLOGSIEVE_AKISMET_KEY"] as const;
export type KeyName = (typeof KEY_NAMES)[number];

export const WEBHOOK_SECRET = "SPLOGSIEVE_WEBHOOK_SECRET";
/** The trigger that sends what is left in the outbox. Any other also prunes. */
export const OUTBOX_CRON = "*/2 * * * *";

/** While a key is being changed, its secret holds the new and the old one, with a comma between. */
export function keysIn(secret: string | undefined): string[] {
  return secret?.split(/[\s,]+/).filter(Boolean) ?? [];
}
