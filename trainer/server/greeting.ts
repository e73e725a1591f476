import type { LocalKey } from "./local-keys.ts";

/** For a server that is up. */
export function greeting(origin: string, model: string, keys: LocalKey[]): string {
  const shown = ({ name, value, fromEnvironment }: LocalKey): string => (fromEnvironment ? `$${name}` : value);
  const post = JSON.stringify({
    content: "Make money fast! Earn $5000 a week from home, guaranteed. It is free to join: http://cash.example",
  });
  const [api, admin] = keys;
  // One who sets the keys is running a service, whose output goes to a log.
  const showsKeys = !api.fromEnvironment || !admin.fromEnvironment;
  const lineFor = ({ name, value, fromEnvironment }: LocalKey): string =>
    fromEnvironment
      ? `${name} is from the environment`
      : showsKeys
        ? `${name}=${value}`
        : `${name} is in .splogsieve/keys.env`;
  return [
    "",
    `Serving model ${model} at ${origin}`,
    ...keys.map(lineFor),
    "",
    "Try it:",
    `  curl ${origin}/v1/score -H "Authorization: Bearer ${shown(api)}" -d '${post}'`,
    "",
    `Console: ${origin}/console${admin.fromEnvironment ? "" : `#key=${admin.value}`}`,
    "Stop with Ctrl-C.",
  ].join("\n");
}
