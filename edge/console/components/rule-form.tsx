import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { DAY } from "../../../shared/base/time.ts";
import type { QueuePage } from "../../http/schemas/posts.ts";
import type { NewRule } from "../../http/schemas/rules.ts";
import { api, withQuery } from "../state/api.ts";
import { tell } from "../state/notices.ts";
import { addRuleUndoably } from "../state/rules.ts";
import { tellUndoable } from "../state/undoing.ts";
import { enoughRows, usePages } from "../state/use-pages.ts";
import { ACTION_VERBS, hostName, inFormsWords, plural } from "../words.ts";
import { Button, Choice, Form, More, TextField } from "./controls.tsx";
import { PostLine } from "./post-line.tsx";
import { RULE_KINDS } from "./reasons.tsx";

const LASTS = { "": "for good", 1: "a day", 7: "a week", 30: "30 days", 365: "a year" };
const TYPING_PAUSE = 400;
const LISTED = 20;
const ENOUGH = 100;
const LABELS = {
  action: "Action",
  kind: "Kind",
  value: "Value",
  blog: "Only on this blog",
  note: "Note",
  expires: "Lasts",
};

export const ruleSentence = ({ action, kind, value, blog }: NewRule): string =>
  `${ACTION_VERBS[action]} ${RULE_KINDS[kind]} ${kind === "phrase" ? `“${value}”` : hostName(value)}${blog ? ` on ${blog}` : ""}`;

function Preview({ rule }: { rule: NewRule }): JSX.Element {
  const load = async (after?: string): Promise<{ rows: QueuePage["items"]; next?: string }> => {
    const { items, ...rest } = await api<QueuePage>("POST", withQuery("rules/preview", { after }), rule);
    return { rows: items, ...rest };
  };
  const pages = usePages(
    JSON.stringify(rule),
    (after) => enoughRows(load, after, ENOUGH),
    ({ cursor }) => cursor,
  );
  if (!pages.value)
    return <p class="hint">{inFormsWords(pages.error?.message ?? "Looking through the log…", LABELS)}</p>;
  const { rows, next } = pages.value;
  const [doubtful, word] = rule.action !== "allow" ? (["allow", "allowed"] as const) : (["spam", "blocked"] as const);
  const changed = rows.filter(({ verdict }) => verdict === doubtful);
  return (
    <>
      <p role="status">
        {`It matches ${plural(rows.length, "post")} in ${next ? "the newest part of " : ""}the log`}
        {changed.length > 0 && <b>{`, of which ${changed.length} ${changed.length === 1 ? "was" : "were"} ${word}`}</b>}
        . A rule changes only later verdicts.
      </p>
      <ul class="rows">
        {[...new Set([...changed, ...rows])].slice(0, LISTED).map((item) => (
          <li key={item.cursor}>
            <div>
              <PostLine item={item} />
            </div>
          </li>
        ))}
      </ul>
      <More of={pages} name="Look further back" />
    </>
  );
}

/** Shows what the rule would match while it is being typed. */
export function RuleForm({ start, close }: { start?: Partial<NewRule>; close?(): void }): JSX.Element {
  const [fields, setFields] = useState({
    action: "deny",
    kind: "host",
    value: "",
    blog: "",
    note: "",
    days: "",
    ...start,
  });
  const field = (name: keyof typeof fields) => ({
    value: fields[name] ?? "",
    set: (value: string) => setFields({ ...fields, [name]: value }),
  });
  const { action, kind, value, blog, note, days } = fields;
  const typed = JSON.stringify({ action, kind, value, blog: blog.trim() || undefined });
  const [previewed, setPreviewed] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(setPreviewed, TYPING_PAUSE, typed);
    return () => clearTimeout(timer);
  }, [typed]);

  const submit = async (): Promise<void> => {
    const expires = days ? new Date(Date.now() + Number(days) * DAY).toISOString() : undefined;
    const { rule, undo } = await addRuleUndoably({ ...JSON.parse(typed), note: note || undefined, expires });
    tellUndoable(`Added the rule: ${ruleSentence(rule)}.`, async () => {
      await undo();
      tell({ text: `Took back the rule: ${ruleSentence(rule)}.` });
    });
    setFields({ ...fields, value: "", note: "" });
    close?.();
  };
  return (
    <>
      <Form submit={submit} labels={LABELS}>
        <div class="row">
          <Choice label={LABELS.action} options={ACTION_VERBS} {...field("action")} />
          <Choice label={LABELS.kind} options={RULE_KINDS} {...field("kind")} />
          <TextField label={LABELS.value} required autofocus={close !== undefined} {...field("value")} />
        </div>
        <div class="row">
          <TextField label={LABELS.blog} placeholder="every blog" {...field("blog")} />
          <TextField label={LABELS.note} {...field("note")} />
          <Choice label={LABELS.expires} options={LASTS} {...field("days")} />
        </div>
        <div class="row">
          <Button type="submit" tone="primary">
            Add rule
          </Button>
          {close && <Button onClick={close}>Cancel</Button>}
        </div>
      </Form>
      {value.trim() && previewed === typed && <Preview rule={JSON.parse(previewed)} />}
    </>
  );
}
