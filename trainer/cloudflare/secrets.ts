import { InputError } from "../base/errors.ts";

export const CREDENTIALS = ["CLOUDFLARE_API_TOKEN", "CLOUDFLARE_ACCOUNT_ID"];

export function missingSecrets(names: string[]): string | undefined {
  const missing = names.filter((name) => !process.env[name]);
  return missing.length > 0
    ? `${missing.join(", ")} ${missing.length === 1 ? "is" : "are"} not set. Export each here, or add it to the repository's Actions secrets.`
    : undefined;
}

export function requireSecrets(names: string[]): void {
  const problem = missingSecrets(names);
  if (problem) throw new InputError(problem);
}
