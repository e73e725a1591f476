import { mkdtempSync, rmSync } from "node:fs";
import { access, constants, mkdir, realpath, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { writeFile as writeAtomically } from "atomically";
import { lock } from "proper-lockfile";
import { aboutFile, InputError } from "./errors.ts";
import { tell } from "./terminal.ts";

/** In milliseconds. A killed run leaves its lock, which counts for this long after its last sign of life. */
const STALE_LOCK = 20_000;
const LOCK_RETRIES = { retries: 1200, minTimeout: 50, maxTimeout: 500 };

/** Called before long work, so that a bad path does not waste it. */
export async function prepareOutput(path: string): Promise<void> {
  if ((await stat(path).catch(() => undefined))?.isDirectory()) throw aboutFile(path, { code: "EISDIR" });
  try {
    await mkdir(dirname(path), { recursive: true });
    await access(dirname(path), constants.W_OK);
  } catch (error) {
    throw aboutFile(path, error);
  }
}

export const truePath = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));

const versionOf = (path: string): Promise<string> =>
  stat(path).then(
    ({ ino, mtimeMs }) => `${ino} ${mtimeMs}`,
    () => "none",
  );

/** What a killed run leaves is in a folder that git ignores, and the next run removes it. */
async function writeInOneStep(path: string, data: string | Buffer): Promise<void> {
  const folder = join(dirname(path), `.${basename(path)}.partial`);
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, ".gitignore"), "*\n");
    await writeAtomically(path, data, { tmpCreate: () => join(folder, String(process.pid)) });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Replaces the file in one step with what `make` gives, which may read it. Runs that write the same file take turns. */
export async function replaceFile(
  given: string,
  make: () => Promise<string | Buffer> | string | Buffer,
): Promise<void> {
  await prepareOutput(given);
  const path = await truePath(given);
  const options = {
    realpath: false,
    stale: STALE_LOCK,
    retries: LOCK_RETRIES,
    onCompromised: () => tell(`${given}: lost its lock.`),
  };
  const release = await lock(path, options).catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(
      `${given}: ${code === "ELOCKED" ? "another run is still writing it. Try again later" : `cannot be locked (${code}). Choose another path`}.`,
    );
  });
  try {
    let [version, data]: [string, string | Buffer] = ["", ""];
    // Long work can starve the lock, and let another run in.
    while (version !== (await versionOf(path))) {
      version = await versionOf(path);
      data = await make();
    }
    await writeInOneStep(path, data).catch((error) => Promise.reject(aboutFile(given, error)));
  } finally {
    await release().catch(() => {});
  }
}

/** Private to this user, and removed when the process ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "splogsieve-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
