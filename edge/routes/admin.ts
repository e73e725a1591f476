import { Hono } from "hono";
import * as v from "valibot";
import { normalise, SUBJECTS, subjectKey } from "../../shared/identity.ts";
import { keyAsText, objectMessage, oneOf, postSchema } from "../../shared/post.ts";
import { RULE_KINDS, type Rule } from "../../shared/rules.ts";
import { hostOfSite } from "../../shared/text/url.ts";
import { FieldError, validate } from "../../shared/validate.ts";
import { type Overview, QUEUE_VIEWS } from "../admin-types.ts";
import { requireKey } from "../auth.ts";
import { limitBody, readJson } from "../body.ts";
import { compareArms } from "../comparison.ts";
import type { AppEnv } from "../env.ts";
import { modelCard } from "../model-card.ts";
import { Problem } from "../problem.ts";
import type { Service } from "../service.ts";
import { withDatabase } from "../store/database.ts";
import { erase } from "../store/forget.ts";
import { labelWriter, storeLabel, undoLabels } from "../store/labels.ts";
import { readQueue } from "../store/queue.ts";
import { addRule, deleteRule, listRules } from "../store/rules.ts";
import { readTallies } from "../store/tallies.ts";
import { readFeedback } from "./feedback.ts";

const name = v.pipe(keyAsText, v.trim(), v.nonEmpty("must not be empty"));
const flag = v.optional(v.boolean("must be true or false"));
const queueSchema = v.object({ view: v.optional(oneOf(QUEUE_VIEWS), "queue"), after: v.optional(v.string()) });
const labellingSchema = v.object({ fromQueue: flag, wholeWriter: flag });
const ruleSchema = v.object({ action: oneOf(["allow", "deny"]), kind: oneOf(RULE_KINDS), value: name }, objectMessage);
const erasureSchema = v.object(
  { blog: v.optional(name), author: v.optional(name), authorId: v.optional(name) },
  objectMessage,
);

function readRule(body: unknown): Rule {
  const { action, kind, value } = validate(ruleSchema, body);
  if (action === "allow" && kind === "author")
    throw new FieldError("kind", "must be authorId to allow an author, since anyone can type a name");
  if (kind !== "host") return { action, kind, value: normalise(kind, value) };
  const host = hostOfSite(value.replace(/^\*?\./, ""));
  if (!host) throw new FieldError("value", "must be a host, such as shop.example");
  return { action, kind, value: host };
}

function readErasure(body: unknown): string {
  const given = validate(erasureSchema, body);
  const keys = SUBJECTS.flatMap((subject) => (given[subject] ? subjectKey(subject, given[subject]) : []));
  if (keys.length !== 1) throw new FieldError("", `must have exactly one of ${SUBJECTS.join(", ")}`);
  return keys[0];
}

export function adminRoutes(service: Service): Hono<AppEnv> {
  const { experiment, config, ruleCache } = service;
  return new Hono<AppEnv>()
    .basePath("/v1/admin")
    .use(requireKey("SPLOGSIEVE_ADMIN_KEY"), limitBody, (c, next) => {
      c.header("Cache-Control", "no-store");
      return next();
    })
    .get("/overview", (c) => {
      const arms = experiment.arms.map((arm) => ({ ...arm, model: arm.model.file.id }));
      return c.json({
        experiment: experiment.name,
        observeOnly: config.observeOnly,
        arms,
        models: experiment.models.map(modelCard),
      } satisfies Overview);
    })
    .post("/try", async (c) => {
      const [{ result, arm }] = await service.judge(c, [validate(postSchema, await readJson(c))], {
        variant: c.req.query("variant"),
        log: false,
      });
      return c.json({ ...result, arm: arm.name });
    })
    .get("/queue", async (c) => {
      const { view, after } = validate(queueSchema, c.req.query());
      return c.json({ items: await withDatabase(c, (db) => readQueue(db, view, after)) });
    })
    .post("/labels", async (c) => {
      const body = await readJson(c);
      const feedback = readFeedback(body);
      const { fromQueue, wholeWriter } = validate(labellingSchema, body);
      return withDatabase(c, async (db) => {
        const { action } = await storeLabel(db, {
          ...feedback,
          source: "moderator",
          via: fromQueue ? "queue" : "direct",
        });
        const others =
          wholeWriter && feedback.decision ? await labelWriter(db, action, feedback.decision, feedback.label) : 0;
        return c.json({ action, labelled: 1 + others });
      });
    })
    .delete("/labels/:action", async (c) =>
      c.json({ undone: await withDatabase(c, (db) => undoLabels(db, c.req.param("action"))) }),
    )
    .get("/comparison", async (c) => {
      const tallies = await withDatabase(c, (db) => readTallies(db, experiment.name));
      return c.json(
        compareArms(
          experiment.arms.map((arm) => arm.name),
          tallies,
        ),
      );
    })
    .get("/rules", async (c) => c.json({ rules: await withDatabase(c, listRules) }))
    .post("/rules", async (c) => {
      const rule = readRule(await readJson(c));
      return withDatabase(c, async (db) => {
        const added = await addRule(db, rule);
        await ruleCache.reload(db);
        return c.json(added);
      });
    })
    .delete("/rules/:id", (c) =>
      withDatabase(c, async (db) => {
        if (!(await deleteRule(db, c.req.param("id")))) throw new Problem(404, "There is no such rule.");
        await ruleCache.reload(db);
        return c.json({ deleted: true });
      }),
    )
    .post("/erasures", async (c) => {
      const subject = readErasure(await readJson(c));
      return c.json(await withDatabase(c, (db) => erase(db, subject)));
    });
}
