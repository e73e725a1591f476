// The console and the command line keep to these too.

/** In one call: of posts that are labelled, of those that are scored again, and of erasures that are applied again. */
export const MAX_LABELLED = 1000;
export const MAX_RESCORED = 8;
export const MAX_ERASURES = 500;
