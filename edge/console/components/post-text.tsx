import type { ComponentChild, JSX } from "preact";
import { percent } from "../../../shared/base/percent.ts";
import type { Post } from "../../../shared/post/post.ts";
import type { Reason } from "../../../shared/scoring/result.ts";
import type { Examined } from "../../http/schemas/posts.ts";
import { hostName } from "../words.ts";
import { Fold } from "./controls.tsx";
import { PLACES } from "./reasons.tsx";

const MAX_SOURCE = 20_000;

/** With the words and hosts among `reasons` marked. */
function highlighted(text: string, reasons: Reason[]): ComponentChild[] {
  const weights = new Map<string, number>();
  for (const reason of reasons) {
    if (reason.code === "word" && reason.typed.trim()) weights.set(reason.typed.toLowerCase(), reason.weight);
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
    return weight === undefined ? part : <mark class={weight > 0 ? "spam" : "allow"}>{part}</mark>;
  });
}

function Quoted({ name, children }: { name: string; children: ComponentChild }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <section class="post" dir="auto" aria-label={name} tabIndex={0}>
      {children}
    </section>
  );
}

/** The post as a reader sees it, once that is known, and then all that a reader does not see. It is only ever text. */
export function PostText({ post, examined }: { post: Post; examined?: Examined }): JSX.Element {
  const { findings, reasons = [] } = examined ?? {};
  const title = post.title?.trim() ?? "";
  const shown = findings?.shownText ?? post.content;
  const body = findings && shown.startsWith(title) ? shown.slice(title.length).trim() : shown;
  const passage = findings?.worstPassage?.code === "passage" ? findings.worstPassage : undefined;
  const hidden = [findings?.hiddenText, findings?.markupText].filter(Boolean).join("\n\n");
  return (
    <>
      {title && <h3 dir="auto">{highlighted(title, reasons)}</h3>}
      {(body || !title) && <Quoted name="The post">{body ? highlighted(body, reasons) : "(empty)"}</Quoted>}
      {Boolean(findings?.hosts.length) && (
        <p class="hint">
          Links to{" "}
          {findings?.hosts
            .map((host) => hostName(host) + (findings.hiddenHosts.includes(host) ? " (hidden from readers)" : ""))
            .join(", ")}
        </p>
      )}
      {hidden && (
        <>
          <h3 class="minor">Hidden from readers</h3>
          <Quoted name="Hidden text">{hidden}</Quoted>
        </>
      )}
      {passage && passage.place !== "author" && passage.text !== body && !hidden.includes(passage.text) && (
        <>
          <h3 class="minor">{`The worst passage: ${PLACES[passage.place]}, ${percent(passage.probability, 0)} by itself`}</h3>
          <Quoted name="The worst passage">{passage.text}</Quoted>
        </>
      )}
      {findings && body !== post.content.trim() && (
        <Fold title="As it was sent">
          <Quoted name="The source">{post.content.slice(0, MAX_SOURCE)}</Quoted>
        </Fold>
      )}
    </>
  );
}
