import { ParsedPost } from "../../shared/text/parsed-post.ts";
import { Workspace } from "../../shared/wasm/workspace.ts";

export const viewsOf = (post) => new ParsedPost(post, new Workspace()).views();
