export type KeyName = "SPLOGSIEVE_API_KEY" | "SPLOGSIEVE_ADMIN_KEY" | "SPLOGSIEVE_AKISMET_KEY";

export interface Bindings extends Partial<Record<KeyName, string>> {
  /** Without it the Worker scores, and remembers nothing. */
  DB?: D1Database;
}

export interface AppEnv {
  Bindings: Bindings;
}
