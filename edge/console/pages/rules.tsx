import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShownRule } from "../../http/schemas/rules.ts";
import { Card, Pending, TextField } from "../components/controls.tsx";
import { RuleForm, ruleSentence } from "../components/rule-form.tsx";
import { RuleList } from "../components/rule-list.tsx";
import { api } from "../state/api.ts";
import { changes } from "../state/saving.ts";
import { useShared } from "../state/shared-value.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { plural } from "../words.ts";

const MAX_SHOWN = 200;

export function RulesPage(): JSX.Element {
  const [filter, setFilter] = useState("");
  const rules = useLoaded("rules", () => api<{ rules: ShownRule[] }>("GET", "rules"), useShared(changes));
  const all = rules.value?.rules ?? [];
  const found = all.filter((rule) =>
    `${ruleSentence(rule)} ${rule.note ?? ""}`.toLowerCase().includes(filter.trim().toLowerCase()),
  );
  return (
    <>
      <Card title="A new rule">
        <p class="hint">
          It takes effect within a minute. Block wins over allow. An allowed host excuses only its own links.
        </p>
        <RuleForm />
      </Card>
      <Card title={rules.value ? plural(all.length, "rule") : "Rules"}>
        <Pending of={rules} />
        {all.length > 10 && <TextField label="Find a rule" type="search" value={filter} set={setFilter} />}
        <RuleList rules={found.slice(0, MAX_SHOWN)} />
        {found.length > MAX_SHOWN && <p class="hint">{`These are the newest ${MAX_SHOWN}. Search for the others.`}</p>}
      </Card>
    </>
  );
}
