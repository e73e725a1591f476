// The console keeps to these too.

/** In one call, of posts that are labelled, and of those that are scored again. */
export const MAX_LABELLED = 1000;
export const MAX_RESCORED = 8;
