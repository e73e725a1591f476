// What WordPress's plugin asks about its account.
import * as v from "valibot";

/** WordPress keeps a key only when its subscription is active. */
export const SUBSCRIPTION = {
  account_id: 1,
  account_type: "self-hosted",
  account_name: "splogsieve",
  status: "active",
  next_billing_date: false,
  limit_reached: false,
};

/** This key may read nothing, so the figures are in the console. */
export const NO_STATISTICS = {
  spam: 0,
  ham: 0,
  missed_spam: 0,
  false_positives: 0,
  accuracy: 0,
  time_saved: 0,
  breakdown: {},
};

/** The schema of an answer that never changes. */
export function schemaOfConstant(answer: Record<string, string | number | boolean | object>): v.GenericSchema {
  const entries = Object.entries(answer).map(([name, value]) => [
    name,
    typeof value === "object" ? v.object({}) : v.literal(value),
  ]);
  return v.object(Object.fromEntries(entries));
}
