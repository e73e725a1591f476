import { SharedValue } from "./shared-value.ts";

/** The one blog that the key reaches, if it is such a key. The page then leaves out what the key cannot do. */
export const ownBlog: SharedValue<string | undefined> = new SharedValue<string | undefined>(undefined);
