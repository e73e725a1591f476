// The Akismet protocol. Clients compare bodies byte for byte, and take errors with status 200.

import type { Context } from "hono";
import * as v from "valibot";
import type { Label } from "../../shared/post/post.ts";
import { countsAsSpam } from "../../shared/scoring/binary-verdict.ts";
import { matchesKey } from "../http/auth.ts";
import type { AppEnv } from "../http/context.ts";
import type { Route, RouteDescription } from "../http/route.ts";
import { JSON_TYPE, NEEDS_DATABASE } from "../http/route.ts";
import { decide } from "../moderation/decide.ts";
import { giveLabel } from "../moderation/label.ts";
import type { Moderation } from "../moderation/moderation.ts";
import { DECISION_ID, newDecisionId } from "../store/decision-id.ts";
import { NO_STATISTICS, SUBSCRIPTION, schemaOfConstant } from "./account.ts";
import { formSchema, hasSpamTestValue, isAdministratorsComment, isSet, misplacedText, postOf } from "./fields.ts";
import type { Form } from "./form.ts";
import { CharsetError, parseForm } from "./form.ts";

type Respond = (c: Context<AppEnv>, form: Form, moderation: Moderation) => Response | Promise<Response>;

interface AkismetCall extends Pick<RouteDescription, "summary" | "headers" | "problems" | "changesLabels"> {
  respond: Respond;
  /** If it answers in JSON. */
  answer?: v.GenericSchema;
}

const THANKS = "Thanks for making the web a better place.";

/** Without the header, one client reads the refusal as spam. */
const refuse = (c: Context, body: string, help: string): Response =>
  c.text(body, 200, { "X-akismet-debug-help": help });

function hasAkismetKey(c: Context<AppEnv>, form: Form): boolean {
  const places = [form("key"), form("api_key"), c.req.param("key"), new URL(c.req.url).hostname.split(".")[0]];
  return places.some((given) => matchesKey(given, c.get("runtime").keys.SPLOGSIEVE_AKISMET_KEY));
}

const needingPost =
  (respond: Respond): Respond =>
  (c, form, moderation) => {
    if (!form("blog").trim())
      return refuse(c, "Missing required field: blog.", 'Send the address of the site as "blog".');
    const other = misplacedText(form);
    if (other)
      return refuse(
        c,
        "Missing required field: comment_content.",
        `Send the text as "comment_content", not as "${other}".`,
      );
    return respond(c, form, moderation);
  };

const check: Respond = async (c, form, moderation) => {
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
  const log = !isTest && !isSet(form, "akismet_pre_check");
  const [{ result, decision }] = await decide(moderation, [post], { log });
  const { observeOnly } = moderation.config;
  c.header("X-Splogsieve-Probability", String(result.probability));
  // One client takes the protocol's own header for help as an error, and a sign-up has no text.
  if (!post.content && !post.title)
    c.header("X-Splogsieve-Hint", 'There was no text to score. Send it as "comment_content".');
  if (result.reasons.some(({ code }) => code === "incomplete")) c.header("X-Splogsieve-Incomplete", "true");
  if (observeOnly) c.header("X-Splogsieve-Observe-Only", "true");
  return reply(!observeOnly && countsAsSpam(result), result.verdict, decision);
};

/** A splogger can press "Not spam" on their own site, and "Spam" on honest text, so both wait for a moderator. */
function submit(label: Label): AkismetCall {
  const respond: Respond = async (c, form, moderation) => {
    const via = moderation.config.trustAkismetHam ? "direct" : label === "ham" ? "proposed" : "reported";
    if (!isSet(form, "is_test") && !hasSpamTestValue(form))
      await giveLabel(moderation, {
        post: postOf(form),
        decision: DECISION_ID.exec(form("splogsieve_decision"))?.[0],
        label,
        source: "site",
        via,
      });
    return c.text(THANKS);
  };
  return {
    summary: `A site's label: ${label}`,
    respond: needingPost(respond),
    problems: NEEDS_DATABASE,
    changesLabels: true,
  };
}

const CALLS: Record<string, AkismetCall> = {
  "verify-key": { summary: '"valid" or "invalid"', respond: (c) => c.text("valid") },
  "comment-check": {
    summary: '"true" for spam, or "false"',
    respond: needingPost(check),
    headers: {
      "X-akismet-guid": "The decision.",
      "X-Splogsieve-Verdict": "allow, review or spam.",
      "X-Splogsieve-Probability": "Of spam.",
      "X-Splogsieve-Observe-Only": "Set in observe-only mode.",
      "X-Splogsieve-Incomplete": "Set if the rules or the labels had not loaded.",
      "X-Splogsieve-Hint": "Set if there was no text.",
    },
  },
  "submit-spam": submit("spam"),
  "submit-ham": submit("ham"),
  "get-subscription": {
    summary: "An active subscription",
    respond: (c) => c.json(SUBSCRIPTION),
    answer: schemaOfConstant(SUBSCRIPTION),
  },
  "get-stats": { summary: "All zeros", respond: (c) => c.json(NO_STATISTICS), answer: schemaOfConstant(NO_STATISTICS) },
  // WordPress puts the token in the address of a frame on Akismet's site, so it must be worth nothing.
  token: { summary: '"none"', respond: (c) => c.text("none") },
  deactivate: { summary: '"deactivated"', respond: (c) => c.text("deactivated") },
};

async function respondTo(c: Context<AppEnv>, moderation: Moderation, respond: Respond): Promise<Response> {
  try {
    const form = parseForm(new Uint8Array(await c.req.raw.arrayBuffer()));
    return hasAkismetKey(c, form)
      ? await respond(c, form, moderation)
      : refuse(c, "invalid", "The key is not this server's SPLOGSIEVE_AKISMET_KEY.");
  } catch (error) {
    if (!(error instanceof CharsetError)) throw error;
    const help = "Send UTF-8, or name the encoding as browsers know it, such as Shift_JIS.";
    return refuse(c, "Invalid required field: blog_charset.", help);
  }
}

export const akismetRoutes: Route[] = Object.entries(CALLS).flatMap(
  ([name, { summary, respond, answer, ...described }]) =>
    ["", "/k/:key"].map((prefix) => ({
      method: "POST",
      path: `${prefix}/1.1/${name}`,
      operationId: `akismet-${name}${prefix && "-with-key-in-path"}`,
      summary: `Akismet's ${name}: ${summary}`,
      // The protocol has its own places for its key.
      keys: [],
      request: { "application/x-www-form-urlencoded": formSchema },
      response: { "text/plain": v.string(), ...(answer && { [JSON_TYPE]: answer }) },
      ...described,
      respond: (c, moderation) => respondTo(c, moderation, respond),
    })),
);
