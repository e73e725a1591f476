import type { StoredRule } from "../../http/schemas/admin.ts";
import { api } from "../api.ts";
import { attempt, type Child, card, field, fill, form, h, say, select, table } from "../dom.ts";

const SUBJECTS: [string, string][] = [
  ["blog", "blog"],
  ["authorId", "author's id"],
  ["author", "author's name"],
];
const KINDS: [string, string][] = [["host", "link host"], ...SUBJECTS];

function eraseCard(): Child {
  const subject = select("Erase by", SUBJECTS);
  const value = h("input", { required: true });
  const submit = async (): Promise<void> => {
    if (!confirm(`Erase every stored post and label of ${value.value}? This cannot be undone.`)) return;
    const erased = await api<{ decisions: number; labels: number }>("POST", "erasures", {
      [subject.value]: value.value,
    });
    say(`Erased ${erased.decisions} logged posts and ${erased.labels} labels.`);
    value.value = "";
  };
  return card(
    "Erase",
    form(submit, h("div", "row", field("By", subject), field("Whose", value), h("button", {}, "Erase"))),
    h("p", "hint", "The next export passes the erasure on to your training corpus."),
  );
}

export async function rulesPage(): Promise<Child> {
  const list = h("div");
  const refresh = async (): Promise<void> => {
    const { rules } = await api<{ rules: StoredRule[] }>("GET", "rules");
    const remove = (id: number): HTMLElement =>
      h("button", { onclick: () => attempt(() => api("DELETE", `rules/${id}`).then(refresh)) }, "Delete");
    const rows = rules.map(({ id, action, kind, value }) => [
      h("span", `badge ${action === "deny" ? "spam" : "allow"}`, action),
      new Map(KINDS).get(kind),
      value,
      remove(id),
    ]);
    fill(list, rows.length > 0 ? table(["Action", "Kind", "Value", ""], rows) : h("p", "hint", "No rules yet."));
  };
  const action = select("Action", [
    ["deny", "deny"],
    ["allow", "allow"],
  ]);
  const kind = select("Kind", KINDS);
  const value = h("input", { required: true });
  const submit = async (): Promise<void> => {
    await api("POST", "rules", { action: action.value, kind: kind.value, value: value.value });
    value.value = "";
    await refresh();
  };
  await refresh();
  return [
    card(
      "Rules",
      form(
        submit,
        h(
          "div",
          "row",
          field("Action", action),
          field("Kind", kind),
          field("Value", value),
          h("button", "primary", "Add rule"),
        ),
      ),
      h("p", "hint", "Rules take effect within a minute. Deny wins. An allowed host excuses only its own links."),
      list,
    ),
    eraseCard(),
  ];
}
