export const KEY_NAMES = ["SPLOGSIEVE_API_KEY", "SPLOGSIEVE_ADMIN_KEY", "SPLOGSIEVE_AKISMET_KEY"] as const;
export type KeyName = (typeof KEY_NAMES)[number];
