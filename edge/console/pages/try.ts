import { FORMATS } from "../../../shared/post/post.ts";
import type { Result } from "../../../shared/scoring/result.ts";
import type { Overview } from "../../http/schemas/admin.ts";
import { api } from "../api.ts";
import { type Child, card, field, fill, form, h, select } from "../dom.ts";
import { explanation, postText } from "../explanation.ts";

export function tryPage({ arms }: Overview): Child {
  const title = h("input");
  const content = h("textarea", { rows: 6, autofocus: true });
  const format = select("Format", [["", "any"], ...FORMATS.map((name): [string, string] => [name, name])]);
  const arm = select(
    "Arm",
    arms.map(({ name }) => [name, name]),
  );
  const outcome = h("div", { ariaLive: "polite" });
  const submit = async (): Promise<void> => {
    const post = { title: title.value || undefined, content: content.value };
    const result = await api<Result>("POST", `try?variant=${encodeURIComponent(arm.value)}`, {
      ...post,
      format: format.value || undefined,
    });
    fill(outcome, card("Result", postText(post, result.reasons), explanation(result)));
  };
  const controls = h("div", "row", field("Format", format), field("Arm", arm), h("button", "primary", "Score"));
  return [
    card(
      "Try a post",
      form(submit, field("Title", title), field("Content", content), controls),
      h("p", "hint", "Nothing tried here is logged."),
    ),
    outcome,
  ];
}
