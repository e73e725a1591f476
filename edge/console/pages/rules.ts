import type { StoredRule } from "../../http/schemas/admin.ts";
import { api } from "../api.ts";
import { attempt, type Child, card, field, fill, form, h, say, select, table } from "../dom.ts";

const SUBJECTS: [string, string][] = [
  ["blog", "blog"],
  ["authorId", "author's id"],
  ["author", "author's name"],
];
const KINDS: [string, string][] = [["host", "link host"], ...SUBJECTS];

function eraseCard(showRules: (rules: StoredRule[]) => Child): Child {
  const subject = select("Erase by", SUBJECTS);
  const value = h("input", { required: true });
  const site = h("input");
  const left = h("div");
  const submit = async (): Promise<void> => {
    const what = subject.value === "blog" ? `${value.value}, and the comments that visitors left on it` : value.value;
    if (!confirm(`Erase every stored post and label of ${what}? This cannot be undone.`)) return;
    const erased = await api<{ decisions: number; labels: number; rules?: StoredRule[] }>("POST", "erasures", {
      blog: (subject.value === "author" && site.value) || undefined,
      [subject.value]: value.value,
    });
    say(`Erased ${erased.decisions} logged posts and ${erased.labels} labels.`);
    fill(left, erased.rules && [h("p", {}, "These rules still name them:"), showRules(erased.rules)]);
    value.value = "";
  };
  return card(
    "Erase",
    form(
      submit,
      h(
        "div",
        "row",
        field("By", subject),
        field("Whose", value),
        field("A name's site", site),
        h("button", {}, "Erase"),
      ),
    ),
    h("p", "hint", "The next export passes the erasure on to your training corpus."),
    left,
  );
}

export async function rulesPage(): Promise<Child> {
  const list = h("div");
  const remove = (id: number): HTMLElement => {
    const onclick = (): unknown =>
      attempt(() =>
        api("DELETE", `rules/${id}`)
          .then(() => button.closest("tr")?.remove())
          .then(refresh),
      );
    const button: HTMLElement = h("button", { onclick }, "Delete");
    return button;
  };
  const showRules = (rules: StoredRule[]): Child =>
    table(
      ["Action", "Kind", "Value", ""],
      rules.map(({ id, action, kind, value }) => [
        h("span", `badge ${action === "deny" ? "spam" : "allow"}`, action),
        new Map(KINDS).get(kind),
        value,
        remove(id),
      ]),
    );
  const refresh = async (): Promise<void> => {
    const { rules } = await api<{ rules: StoredRule[] }>("GET", "rules");
    fill(list, rules.length > 0 ? showRules(rules) : h("p", "hint", "No rules yet."));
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
    eraseCard(showRules),
  ];
}
