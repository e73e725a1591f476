import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);

export const VERSION: string = require("#package").version;

/** The path of a file that the build writes. */
export function builtFile(name: string): string {
  return require.resolve(`#dist/${name}`);
}

const DIST = dirname(builtFile("cli.js"));
export const TEMPLATES: string = join(DIST, "templates");
export const STARTER_POSTS: string = join(TEMPLATES, "sample-data");
export const STARTER_MODEL: string = join(DIST, "starter.json");
