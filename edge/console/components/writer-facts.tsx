import type { JSX } from "preact";
import { percent } from "../../../shared/base/percent.ts";
import type { WriterVerdict } from "../../http/schemas/writers.ts";
import { ago, hostName, plural, standingInWords, VERDICT_WORDS } from "../words.ts";

const VERDICTS = { allow: "Looks real", review: "Doubtful", spam: "Spam" };

/** The verdict on a blog or an account, and what it rests on. */
export function WriterFacts({ of }: { of: WriterVerdict }): JSX.Element {
  const { verdict, probability, reasons, posts, since, standing, hosts, recent } = of;
  const allowed = recent.filter((post) => post.verdict === "allow");
  const lately = Object.entries(VERDICT_WORDS).flatMap(([verdict, word]) => {
    const count = recent.filter((post) => post.verdict === verdict).length;
    return count > 0 ? `${count} ${word.toLowerCase()}` : [];
  });
  const facts = [
    probability !== undefined && reasons.length === 0 && `${percent(probability)} likely to be spam`,
    since && `${plural(posts, "post")}, the first ${ago(since)}`,
    lately.length > 0 && `${posts > recent.length ? "lately " : ""}${lately.join(", ")}`,
    standingInWords(standing),
    allowed.length > 0 && `last allowed ${ago(allowed[allowed.length - 1].at)}`,
    hosts.length > 0 && `links to ${hosts.map(hostName).join(", ")}`,
  ];
  return (
    <span class="facts">
      <span class={`badge ${verdict}`}>{VERDICTS[verdict]}</span>
      {facts.map((fact) => fact && <span key={fact}>{fact}</span>)}
    </span>
  );
}
