import { fingerprint, hexOfHalves } from "../base/hash.ts";
import type { Kernel } from "./kernel.ts";

/** The same as `fingerprint`, and faster for a long text. */
export function fingerprintIn(kernel: Kernel, text: string): string {
  // UTF-8 has no place for half a surrogate pair.
  if (!text.isWellFormed()) return fingerprint(text);
  const loops = kernel.begin();
  const halves = kernel.room(2 * text.length);
  loops.fingerprint(kernel.putText(text), text.length, halves);
  return hexOfHalves(kernel.intAt(halves, 0), kernel.intAt(halves, 1));
}
