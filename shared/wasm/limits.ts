// AssemblyScript reads this file too.

export const NGRAM_ORDER = 5;
export const MAX_NGRAM_BITS = 20;
/** The most entries that a vector may have: they are numbered in 16 bits, which keeps tables in the processor's cache. */
export const MAX_ENTRIES = 0xffff;
/** A longer word is known by its start. */
export const MAX_WORD = 40;
export const SIGNATURE_LENGTH = 32;
export const ENDING_SLOT_BITS = 16;
