import { mkdtempSync, rmSync } from "node:fs";
import { access, constants, mkdir, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { aboutFile } from "./errors.ts";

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

/** Replaces the file in one step, so that an interrupted run leaves the old one whole. */
export async function writeWhole(path: string, data: string | Buffer): Promise<void> {
  await prepareOutput(path);
  await writeFileAtomic(path, data).catch((error) => {
    throw aboutFile(path, error);
  });
}

/** Private to this user, and removed when the process ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "splogsieve-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
