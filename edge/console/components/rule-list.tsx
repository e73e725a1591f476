import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShownRule } from "../../http/schemas/rules.ts";
import { attempt } from "../state/notices.ts";
import { addRule, deleteRule } from "../state/rules.ts";
import { ago, dateAndTime } from "../words.ts";
import { Button } from "./controls.tsx";
import { ruleSentence } from "./rule-form.tsx";

const hasExpired = ({ expires }: ShownRule): boolean => expires !== undefined && Date.parse(expires) < Date.now();

function factsOf(rule: ShownRule): string {
  const { note, expires, by, at } = rule;
  const expiry = expires && `${hasExpired(rule) ? "expired" : "until"} ${dateAndTime(expires)}`;
  return [note, expiry, by && at && `by ${by}, ${ago(at)}`].filter(Boolean).join(" · ");
}

/** A deleted rule keeps its place, so that no other moves under the pointer, and it can be put back. */
export function RuleList({ rules }: { rules: ShownRule[] }): JSX.Element {
  const [deleted, setDeleted] = useState<ShownRule[]>([]);
  const [restored, setRestored] = useState<number[]>([]);
  const shown = [...new Map([...rules, ...deleted].map((rule) => [rule.id, rule])).values()].filter(
    ({ id }) => !restored.includes(id),
  );
  const remove = (rule: ShownRule): Promise<void> =>
    attempt(() => deleteRule(rule).then(() => setDeleted((all) => [...all, rule])));
  const putBack = (rule: ShownRule): Promise<void> =>
    attempt(() => addRule(rule).then(() => setRestored((all) => [...all, rule.id])));
  return (
    <ul class="lines">
      {shown
        .sort((a, b) => b.id - a.id)
        .map((rule) => {
          const isDeleted = deleted.includes(rule);
          return (
            <li key={rule.id} class={isDeleted || hasExpired(rule) ? "undone" : undefined}>
              <div>
                <span>{`${isDeleted ? "Deleted: " : ""}${ruleSentence(rule)}`}</span>
                <span class="hint">{factsOf(rule)}</span>
              </div>
              {isDeleted ? (
                !hasExpired(rule) && <Button onClick={() => putBack(rule)}>Put back</Button>
              ) : (
                <Button onClick={() => remove(rule)}>Delete</Button>
              )}
            </li>
          );
        })}
    </ul>
  );
}
