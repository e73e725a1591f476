export const DECISION_ID: RegExp = /^[0-9a-f]{32}$/;
/** Sorts after every id. */
export const AFTER_ALL_IDS = "g";
export const TIME_DIGITS = 12;

/** Sorts before the id of every decision made from `time` on. */
export function idAt(time: number): string {
  return Math.max(0, Math.floor(time)).toString(16).padStart(TIME_DIGITS, "0");
}

export function timeOf(id: string): number {
  return Number.parseInt(id.slice(0, TIME_DIGITS), 16);
}

/** The time in milliseconds, then 80 random bits. */
export function newDecisionId(time: number = Date.now()): string {
  // These digits of a UUID are all random, and it is far cheaper than `getRandomValues`.
  const uuid = crypto.randomUUID();
  return idAt(time) + uuid.slice(0, 8) + uuid.slice(-12);
}
