// In milliseconds.
export const HOUR = 3_600_000;
export const DAY: number = 24 * HOUR;
/** A verdict that nobody has contested for this long is settled. */
export const SETTLES_AFTER: number = 2 * DAY;
/** The Writers page calls a blog or a ring new for this long. */
export const NEW_FOR: number = 7 * DAY;
