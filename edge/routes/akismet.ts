// The Akismet protocol. Clients compare bodies byte for byte, and take errors with status 200.
import { type Context, Hono } from "hono";
import type { Label } from "../../shared/post.ts";
import { countsAsSpam } from "../../shared/two-way.ts";
import { hasSpamTestValue, isAdministratorsComment, isSet, postOf } from "../akismet/fields.ts";
import { CharsetError, type Form, parseForm } from "../akismet/form.ts";
import { matchesKey } from "../auth.ts";
import { limitBody } from "../body.ts";
import type { AppEnv } from "../env.ts";
import type { Service } from "../service.ts";
import { withDatabase } from "../store/database.ts";
import { newDecisionId } from "../store/decisions.ts";
import { storeLabel } from "../store/labels.ts";

type Call = (c: Context<AppEnv>, form: Form) => Response | Promise<Response>;

const THANKS = "Thanks for making the web a better place.";
/** WordPress keeps a key only when its subscription is active. */
const SUBSCRIPTION = {
  account_id: 1,
  account_type: "self-hosted",
  account_name: "splogsieve",
  status: "active",
  next_billing_date: false,
  limit_reached: false,
};
/** This key may read nothing, so the figures are in the console. */
const NO_STATISTICS = {
  spam: 0,
  ham: 0,
  missed_spam: 0,
  false_positives: 0,
  accuracy: 0,
  time_saved: 0,
  breakdown: {},
};

/** Without the header, one client reads the refusal as spam. */
const refuse = (c: Context, body: string, help: string): Response =>
  c.text(body, 200, { "X-akismet-debug-help": help });

function hasKey(c: Context<AppEnv>, form: Form): boolean {
  const places = [form("key"), form("api_key"), c.req.param("key"), new URL(c.req.url).hostname.split(".")[0]];
  return places.some((given) => matchesKey(given, c.env?.SPLOGSIEVE_AKISMET_KEY));
}

const needingBlog =
  (call: Call): Call =>
  (c, form) =>
    form("blog").trim()
      ? call(c, form)
      : refuse(c, "Missing required field: blog.", 'Send the address of the site as "blog".');

function check(service: Service): Call {
  return async (c, form) => {
    // WordPress ties a verdict to its comment by the guid, and ignores one that has none.
    const reply = (isSpam: boolean, verdict: string, guid = newDecisionId()): Response =>
      c.text(String(isSpam), 200, { "X-akismet-guid": guid, "X-Splogsieve-Verdict": verdict });
    const post = postOf(form);
    const isTest = isSet(form, "is_test");
    const testsDiscard = isTest && isSet(form, "test_discard");
    if (testsDiscard) c.header("X-akismet-pro-tip", "discard");
    if (testsDiscard || hasSpamTestValue(form)) return reply(true, "spam");
    if (isAdministratorsComment(form, post)) return reply(false, "allow");

    // A pingback's pre-check has no text yet, and the real check follows.
    const [{ result, decision }] = await service.judge(c, [post], {
      log: !isTest && !isSet(form, "akismet_pre_check"),
    });
    const { observeOnly } = service.config;
    c.header("X-Splogsieve-Probability", String(result.probability));
    if (observeOnly) c.header("X-Splogsieve-Observe-Only", "true");
    return reply(!observeOnly && countsAsSpam(result), result.verdict, decision);
  };
}

/** A splogger can press "Not spam" on their own site, so that waits for a moderator. */
function submit({ config }: Service, label: Label): Call {
  const via = label === "ham" && !config.trustAkismetHam ? "proposed" : "direct";
  return async (c, form) => {
    if (!isSet(form, "is_test") && !hasSpamTestValue(form))
      await withDatabase(c, (db) => storeLabel(db, { post: postOf(form), label, source: "site", via }));
    return c.text(THANKS);
  };
}

export function akismetRoutes(service: Service): Hono<AppEnv> {
  const calls: Record<string, Call> = {
    "verify-key": (c) => c.text("valid"),
    "comment-check": needingBlog(check(service)),
    "submit-spam": needingBlog(submit(service, "spam")),
    "submit-ham": needingBlog(submit(service, "ham")),
    "get-subscription": (c) => c.json(SUBSCRIPTION),
    "get-stats": (c) => c.json(NO_STATISTICS),
    // WordPress puts the token in the address of a frame on Akismet's site, so it must be worth nothing.
    token: (c) => c.text("none"),
    deactivate: (c) => c.text("deactivated"),
  };
  const routes = new Hono<AppEnv>();
  for (const [name, call] of Object.entries(calls)) {
    routes.on("POST", [`/1.1/${name}`, `/k/:key/1.1/${name}`], limitBody, async (c) => {
      try {
        const form = parseForm(new Uint8Array(await c.req.raw.arrayBuffer()));
        return hasKey(c, form)
          ? await call(c, form)
          : refuse(c, "invalid", "The key is not this Worker's SPLOGSIEVE_AKISMET_KEY.");
      } catch (error) {
        if (!(error instanceof CharsetError)) throw error;
        return refuse(
          c,
          "Invalid required field: blog_charset.",
          "Send UTF-8, or name the encoding as browsers know it, such as Shift_JIS.",
        );
      }
    });
  }
  return routes;
}
