// How the sampler's state lies in memory, in bytes. AssemblyScript reads this file too.

/** A token: its word's list, its document's row, its topic, and f32 β · (n_d + Kα). */
export const TOKEN_BYTES = 16;
/** A word's list starts with the entry after its last. Then come groups of four topics and their four f32 n_wk. */
export const HEADER_BYTES = 16;
export const GROUP_BYTES = 32;
/** A block's own rows lie this far apart whatever the number of topics, so that one address reaches them all. */
export const OWN_ROW_BYTES = 4160;
export const OWN_ROWS = 6;
