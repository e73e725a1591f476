import { readdir, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { Label } from "../../shared/post/post.ts";

export interface FolderFile {
  path: string;
  /** From the nearest folder whose name says spam or ham. */
  label: Label | undefined;
}

const NOT_A_POST = /^(?:\.|(?:readme|licen[cs]e|copying|cmds|thumbs\.db|desktop\.ini)(?:\.\w+)?$|__macosx$)/i;

function labelOfFolder(name: string, inherited: Label | undefined): Label | undefined {
  const words = ` ${name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z]+/g, " ")} `;
  const plain = words.replace(/ no[nt]? ?spam /, " ham ").replace(/ anti spam | spam (?:filter|assassin) /, " ");
  const spam = / (?:spams?|splogs?|junk) /.test(plain);
  const ham = / hams? /.test(plain);
  if ((spam && ham) || / (?:unlabell?ed|unknown|unsure|pending) /.test(plain)) return undefined;
  return spam ? "spam" : ham ? "ham" : inherited;
}

/** Google Takeout puts a blog's settings and theme beside its feed. */
const TAKEOUT_EXTRAS = /^(?:settings\.csv|followers\.csv|theme-.*)$/i;

function postFilesAmong(names: string[], folder: string): string[] {
  const candidates = names.filter((name) => !NOT_A_POST.test(name) && name !== "archive_browser.html");
  if (names.includes("feed.atom")) return candidates.filter((name) => !TAKEOUT_EXTRAS.test(name));
  // Its other folders hold the owner's profile, pictures, and comments on other people's blogs.
  return basename(resolve(folder)) === "Blogger" && names.includes("Blogs") ? ["Blogs"] : candidates;
}

/** Every file below `folder`, in name order. */
export async function* walk(folder: string, inherited?: Label): AsyncGenerator<FolderFile> {
  const label = labelOfFolder(basename(resolve(folder)), inherited);
  for (const name of postFilesAmong(await readdir(folder), folder).sort()) {
    const path = join(folder, name);
    if ((await stat(path)).isDirectory()) yield* walk(path, label);
    else yield { path, label };
  }
}
