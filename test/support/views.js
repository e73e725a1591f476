import { contactsOf } from "../../shared/text/contacts.ts";
import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";

export const viewsOf = (post) => new ParsedPost(post, new Workspace()).views();

export function hostsForRules(post) {
  const hosts = new Set();
  for (const host of contactsOf(new ParsedPost(post, new Workspace())).hosts) hosts.add(host);
  return [...hosts];
}
