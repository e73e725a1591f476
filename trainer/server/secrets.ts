import type { Config } from "../../edge/settings/config.ts";
import { KEY_NAMES, keysIn, WEBHOOK_SECRET } from "../../edge/settings/keys.ts";
import { InputError } from "../base/errors.ts";

export const CREDENTIALS = ["CLOUDFLARE_API_TOKEN", "CLOUDFLARE_ACCOUNT_ID"];

export function missingSecrets(names: string[]): string | undefined {
  const missing = names.filter((name) => !process.env[name]);
  return missing.length > 0
    ? `${missing.join(", ")} ${missing.length === 1 ? "is" : "are"} not set. Export each here, or add it to the repository's Actions secrets.`
    : undefined;
}

/** Every site knows the API key or the Akismet key, so neither may open the console too. */
export function requireDistinctKeys(): void {
  const admin = keysIn(process.env.SPLOGSIEVE_ADMIN_KEY);
  const same = KEY_NAMES.find(
    (name) => name !== "SPLOGSIEVE_ADMIN_KEY" && keysIn(process.env[name]).some((key) => admin.includes(key)),
  );
  if (same) throw new InputError(`${same} and SPLOGSIEVE_ADMIN_KEY hold the same key. Give each its own.`);
}

/** The secret that the settings call for, as a name and a value. */
export function webhookSecretFor({ webhookUrl }: Config): [name: string, value: string][] {
  if (webhookUrl === undefined) return [];
  const keys = keysIn(process.env[WEBHOOK_SECRET]);
  if (
    keys.length === 0 ||
    !keys.every((key) =>
      /^(?:whsec_)?(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=|[A-Za-z0-9+/]{4})$/.test(key),
    )
  )
    throw new InputError(
      `webhookUrl needs the secret ${WEBHOOK_SECRET}, in base64. Make one with: echo "whsec_$(openssl rand -base64 24)"`,
    );
  return [[WEBHOOK_SECRET, keys.join()]];
}

export function requireSecrets(names: string[]): void {
  const problem = missingSecrets(names);
  if (problem) throw new InputError(problem);
}
