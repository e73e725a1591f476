import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";

export const viewsOf = (post) => new ParsedPost(post, new Workspace()).views();

export function hostsForRules(post) {
  const hosts = new Set();
  new ParsedPost(post, new Workspace()).forEachHost((host) => hosts.add(host));
  return [...hosts];
}
