export const MAX_BODY_BYTES: number = 2 * 1024 * 1024;
export const MAX_BATCH_POSTS = 100;
export const MAX_FIELD_LENGTH = 4096;
export const MAX_SIGNALS = 32;
/** Of a signal's name, and of its value. */
export const MAX_SIGNAL_LENGTH = 100;
