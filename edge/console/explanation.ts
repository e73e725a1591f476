import type { Post } from "../../shared/post/post.ts";
import type { PassagePlace, Reason, Result } from "../../shared/scoring/result.ts";
import type { Verdict } from "../../shared/scoring/verdict.ts";
import { signedBars } from "./charts.ts";
import { type Child, h, percent } from "./dom.ts";

const MAX_SHOWN = 20_000;

const PLACES: Record<PassagePlace, string> = {
  body: "This passage",
  title: "The title",
  author: "The author's name or site",
  hidden: "This hidden text",
  markup: "This text inside the markup",
};

export const badge = (verdict: Verdict): HTMLElement => h("span", `badge ${verdict}`, verdict);

/** The text as it was sent, with the words and hosts among `reasons` marked. */
function highlighted(text: string, reasons: Reason[]): Child[] {
  const weights = new Map<string, number>();
  for (const reason of reasons) {
    if (reason.code === "word") weights.set(reason.typed.toLowerCase(), reason.weight);
    if (reason.code === "link") weights.set(reason.host, reason.weight);
  }
  if (weights.size === 0) return [text];
  const patterns = [...weights.keys()]
    .sort((a, b) => b.length - a.length)
    .map(
      (word) =>
        `${/^\w/.test(word) ? "\\b" : ""}${word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}${/\w$/.test(word) ? "\\b" : ""}`,
    );
  return text.split(new RegExp(`(${patterns.join("|")})`, "i")).map((part, i) => {
    const weight = i % 2 ? weights.get(part.toLowerCase()) : undefined;
    return weight === undefined
      ? part
      : h("mark", { className: weight > 0 ? "spam" : "allow", title: weight.toFixed(2) }, part);
  });
}

export function postText({ title, content }: Post, reasons: Reason[]): Child[] {
  const shown =
    content.length > MAX_SHOWN
      ? `${content.slice(0, MAX_SHOWN)}… (${content.length - MAX_SHOWN} more characters)`
      : content;
  return [
    title && h("h3", { dir: "auto" }, highlighted(title, reasons)),
    h("div", { className: "post", dir: "auto" }, highlighted(shown, reasons)),
  ];
}

function describe(reason: Reason): string {
  switch (reason.code) {
    case "word":
      return reason.text;
    case "link":
      return `link to ${reason.host}`;
    case "topic":
      return `topic: ${reason.words.slice(0, 3).join(" ")}`;
    case "content":
      return `${reason.feature.replace(/[A-Z]/g, " $&").toLowerCase()}: ${reason.value}`;
    case "hidden":
      return `The score counts hidden ${reason.what}.`;
    case "partial":
      return `The post is long, and ${reason.partitions.join(" and ")} read part of it.`;
    case "unfamiliar":
      return `The model knows ${reason.knownWords} of its words, and needs ${reason.needed} to block it.`;
    case "passage":
      return `${PLACES[reason.place]} reads as spam by itself: “${reason.text}”`;
    case "starter":
      return "The starter model only holds a post, until a label backs it.";
    case "live":
      return "labels on similar posts";
    case "writer":
      return "labels on this writer";
    case "labelled":
      return `${reason.what === "post" ? "This post" : "Its writer as a whole"} was labelled ${reason.label}.`;
    case "rule":
      return `A rule says to ${reason.action} the ${reason.kind} ${reason.value}.`;
    case "incomplete":
      return `The database was slow, so this was scored without the ${reason.missing.join(" and ")}.`;
    default:
      return reason.code;
  }
}

export function explanation(result: Result): Child[] {
  const weighted = result.reasons.flatMap((reason): [string, number][] =>
    "weight" in reason ? [[describe(reason), reason.weight]] : [],
  );
  return [
    h(
      "p",
      "verdict",
      badge(result.verdict),
      ` ${percent(result.probability)} likely to be spam`,
      result.category && h("small", {}, ` most like ${result.category}`),
    ),
    result.reasons.map((reason) => !("weight" in reason) && h("p", "hint", describe(reason))),
    h(
      "div",
      "columns",
      h(
        "div",
        { id: "partitions" },
        h("h4", {}, "Log-odds by partition"),
        signedBars([...Object.entries(result.partitions), ["bias", result.bias]]),
      ),
      h("div", {}, h("h4", {}, "What moved it most"), signedBars(weighted)),
    ),
  ];
}
