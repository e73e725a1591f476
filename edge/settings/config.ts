import * as v from "valibot";
import { flag, oneOf } from "../../shared/base/validate.ts";
import { VARIANTS } from "../../shared/model/variant.ts";

const name = v.pipe(
  v.string("must be a string"),
  v.regex(/^[a-z][\w.-]{0,39}$/i, "must be a short name of letters, digits and dashes"),
);

function between(least: number, most: number): v.GenericSchema<number> {
  const message = `must be a number from ${least} to ${most}`;
  return v.pipe(v.number(message), v.minValue(least, message), v.maxValue(most, message));
}

function settingsMessage(issue: v.BaseIssue<unknown>): string {
  return issue.expected === "never"
    ? "is not a setting"
    : issue.input === undefined
      ? "is required"
      : "must be an object";
}

const WEBHOOK_MESSAGE = "must be an address that starts with https://, or with http:// on this machine";

function isSafeAddress(text: string): boolean {
  if (!v.is(v.pipe(v.string(), v.url()), text)) return false;
  const { protocol, hostname } = new URL(text);
  return protocol === "https:" || (protocol === "http:" && /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname));
}

const armSchema = v.strictObject(
  {
    name,
    /** A model file's name. Without it, the main model. */
    model: v.optional(v.string("must be a file name")),
    variant: v.optional(oneOf(VARIANTS), "psvm"),
    /** Its share of writers, relative to the others. At 0 it is a shadow. */
    weight: between(0, 1e6),
  },
  settingsMessage,
);

/** The Worker's settings, as `splogsieve.json` holds them. */
export const configSchema = v.strictObject(
  {
    /** A new name deals the writers afresh and starts a new comparison. */
    experiment: v.optional(name, "default"),
    arms: v.optional(
      v.pipe(
        v.array(armSchema, "must be an array"),
        v.maxLength(6, "must have at most 6 arms"),
        v.check((arms) => arms.some(({ weight }) => weight > 0), "must have an arm with a weight above 0"),
        v.check((arms) => new Set(arms.map((arm) => arm.name)).size === arms.length, "must give each arm its own name"),
      ),
      [
        { name: "psvm", variant: "psvm", weight: 1 },
        { name: "plr", variant: "plr", weight: 0 },
      ],
    ),
    observeOnly: v.optional(flag, false),
    storeText: v.optional(flag, true),
    /** Whether labels change verdicts at once, and not only through the next model. */
    liveLearning: v.optional(flag, true),
    /** Whether an Akismet client's labels count in full without a moderator. */
    trustAkismetHam: v.optional(flag, false),
    auditRate: v.optional(between(0.0001, 1), 0.02),
    /** The most posts that join the sample in a day. */
    maxSamplePerDay: v.optional(between(1, 1e6), 200),
    webhookUrl: v.optional(v.pipe(v.string(WEBHOOK_MESSAGE), v.check(isSafeAddress, WEBHOOK_MESSAGE))),
    retentionDays: v.optional(between(0, 3650), 30),
    maxLogMegabytes: v.optional(between(0, 10_000), 300),
  },
  settingsMessage,
);

export type Config = v.InferOutput<typeof configSchema>;
export type ConfigInput = v.InferInput<typeof configSchema>;
