// Reads text that is no part of a view, such as markup or what a moderator typed, in the same way as a post's.
import { piece } from "../markup/piece.ts";
import type { Address } from "../markup/url.ts";
import type { Kernel } from "../wasm/kernel.ts";
import { Workspace } from "../wasm/workspace.ts";
import { layOut } from "./layout.ts";
import type { PostView } from "./post-view.ts";
import { readView, typedAddress, UNSIGNED } from "./post-view.ts";

export const viewOfText = (text: string, workspace: Workspace): PostView =>
  readView(UNSIGNED, layOut([piece(text, 0)], workspace), true, workspace);

/** A post may have megabytes of markup, so no view of it is kept. */
const scratches = new WeakMap<Kernel, Workspace>();

export function addressesIn(text: string, kernel: Kernel): Address[] {
  const scratch = scratches.get(kernel) ?? new Workspace(kernel);
  scratches.set(kernel, scratch);
  const view = viewOfText(text, scratch);
  const addresses = view.links.map((placed) => typedAddress(view, placed));
  scratch.reset();
  return addresses;
}
