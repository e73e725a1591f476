import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

export const VERSION: string = require("#package").version;

/** The path of a file that the build writes. */
export function builtFile(name: string): string {
  return require.resolve(`#dist/${name}`);
}
