import type { JSX } from "preact";
import { percent } from "../../../shared/base/percent.ts";
import type { ContentMeasures } from "../../../shared/features/partitions/contents.ts";
import type { PromotionMeasure } from "../../../shared/features/partitions/promotion.ts";
import type { PassagePlace, Reason, SparedFor } from "../../../shared/scoring/result.ts";
import type { Verdict } from "../../../shared/scoring/verdict.ts";
import type { Examined } from "../../http/schemas/posts.ts";
import { ACTION_VERBS, hostName, number, standingInWords, tieInWords, wordFor } from "../words.ts";
import { SignedBars } from "./charts.tsx";
import { Fold } from "./controls.tsx";

export const PLACES: Record<PassagePlace, string> = {
  body: "a part of the text",
  title: "the title",
  author: "the author's name or site",
  hidden: "hidden text",
  markup: "text inside the markup",
};

export const RULE_KINDS = {
  host: "links to",
  phrase: "the phrase",
  phone: "the number",
  blog: "the blog",
  authorId: "the account",
  author: "the name",
};

/** `#` stands for the value. */
const MEASURES: Record<keyof ContentMeasures | PromotionMeasure, string> = {
  links: "its number of links (#)",
  words: "its length (# words)",
  distinctWords: "its vocabulary (# words)",
  titleLength: "its title's length (#)",
  domainLength: "its site name's length (#)",
  meanWordLength: "its words' length (#)",
  anchorPercent: "#% of it being links",
  capitalPercent: "#% capitals",
  digitPercent: "#% digits",
  symbolPercent: "#% punctuation",
  repeatedWordPercent: "#% repeated words",
  linkHosts: "the number of sites it links to (#)",
  markupTags: "its number of tags (#)",
  invisibleCharacters: "invisible characters (#)",
  styledLetters: "fancy letters (#)",
  mixedScriptWords: "words that mix alphabets (#)",
  spacedWords: "spaced-out words (#)",
  hiddenLinks: "hidden links (#)",
  hiddenCharacters: "hidden text (# characters)",
  promotesNothing: "sending readers nowhere",
  doublingsOfLength: "how much it says",
  citation: "citing a well-known site",
  code: "program code",
  reply: "quoting or answering someone",
  contact: "a number, an address or an id to write to",
  keywordAnchor: "a link made of keywords",
  authorPage: "an author's site that is not a home page",
  hiddenPromotions: "hidden links to little-known sites",
};

const SPARED: Record<SparedFor, string> = {
  language: "The model has seen few real posts in this language",
  links: "The model has seen few real posts with a link or a contact",
  "other-pitch": "Spam with such a text sent readers somewhere else",
  quotation: "It only quotes what it links to",
};

function describe(reason: Reason): string {
  switch (reason.code) {
    case "word":
      return `“${/^<[A-Z]+>$/.test(reason.text) ? reason.typed : reason.text}”`;
    case "link":
      return `a link to ${hostName(reason.host)}`;
    case "topic":
      return `its topic (${reason.words.slice(0, 3).join(" ")})`;
    case "content":
      return MEASURES[reason.feature as keyof ContentMeasures].replace("#", number(reason.value));
    case "live":
      return "labels on similar posts";
    case "writer":
      return reason.standing ? `its writer's record (${standingInWords(reason.standing)})` : "its writer's record";
    case "signal":
      return `the signal ${reason.name} (${reason.value})`;
    case "honeypot":
      return "It filled in a field that people cannot see.";
    case "ring":
      return `Many new writers share ${tieInWords(reason)} with it.`;
    case "known-spam":
      return `It shares ${tieInWords(reason)} with a post that was labelled spam.`;
    case "hidden":
      return `It hides ${reason.what} from readers, and those count.`;
    case "partial":
      return "It is so long that some checks read only part of it.";
    case "unfamiliar":
      return "It is unlike anything that has been labelled, so it is only held.";
    case "passage":
      return `Read by itself, ${PLACES[reason.place]} is spam: “${reason.text.slice(0, 120)}${reason.text.length > 120 ? "…" : ""}”`;
    case "spared":
      return `${SPARED[reason.why]}, so it is only held.`;
    case "brake":
      return "Labels on similar posts would block it, but they now block real posts too, so it is only held.";
    case "starter":
      return "The starter model only holds a post, until a label backs it.";
    case "labelled":
      return `${reason.what === "post" ? "This post" : "Its writer as a whole"} was labelled ${wordFor(reason.label)}.`;
    case "rule":
      return `A rule ${ACTION_VERBS[reason.action].toLowerCase()}s ${RULE_KINDS[reason.kind as keyof typeof RULE_KINDS]} ${hostName(reason.value)}.`;
    case "incomplete":
      return `The database was slow, so this was scored without the ${reason.missing.join(" and ")}.`;
    default:
      return "";
  }
}

const weighted = (reasons: Reason[]): [string, number][] =>
  reasons.flatMap((reason) => ("weight" in reason ? [[describe(reason), reason.weight]] : []));

const NAMED = 4;
const SPARING = ["unfamiliar", "starter", "spared", "brake"];

/** What only spares a post from being blocked is left unsaid under any other verdict than `review`. */
export function Reasons({ reasons, verdict }: { reasons: Reason[]; verdict: Verdict }): JSX.Element {
  const strongest = (side: number): string =>
    weighted(reasons)
      .filter(([, weight]) => side * weight > 0)
      .sort((a, b) => side * (b[1] - a[1]))
      .slice(0, NAMED)
      .map(([name]) => name)
      .join(", ");
  const lines = [
    ...reasons
      .filter((reason) => !("weight" in reason) && (verdict === "review" || !SPARING.includes(reason.code)))
      .map(describe),
    strongest(1) && `Like spam: ${strongest(1)}.`,
    strongest(-1) && `Like real writing: ${strongest(-1)}.`,
  ];
  return (
    <ul class="reasons">
      {lines.filter(Boolean).map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

const OVERRULING = ["rule", "labelled", "passage", "ring", "known-spam", "honeypot"];

export function likelihood(probability: number, reasons: Reason[] = []): string {
  const isOverruled = reasons.some(({ code }) => OVERRULING.includes(code));
  return isOverruled
    ? `Its text as a whole scores ${percent(probability)}`
    : `${percent(probability)} likely to be spam`;
}

const DECIDING = [...OVERRULING, ...SPARING];

/** Why a post is only held, when nothing but its probability says so. */
export function WhyHeld({ examined: { verdict, reasons, findings } }: { examined: Examined }): JSX.Element | null {
  if (verdict !== "review" || reasons.some(({ code }) => DECIDING.includes(code))) return null;
  const [allowBelow, blockAbove] = findings.thresholds.map((threshold) =>
    percent(threshold, threshold > 0.999 ? 3 : 1),
  );
  return (
    <p class="hint">{`This model allows a post below ${allowBelow}, and to spare real writers it blocks only above ${blockAbove}. A moderator decides the rest.`}</p>
  );
}

export function Mathematics({
  examined: { partitions, bias, reasons, arm, model },
}: {
  examined: Examined;
}): JSX.Element {
  return (
    <Fold title="The mathematics">
      <p class="hint">{`Log-odds under the arm ${arm}, model ${model}. Right is towards spam.`}</p>
      <div class="columns">
        <div>
          <h3 class="minor">By partition</h3>
          <SignedBars values={[...Object.entries(partitions), ["bias", bias]]} />
        </div>
        <div>
          <h3 class="minor">What moved it most</h3>
          <SignedBars values={weighted(reasons)} />
        </div>
      </div>
    </Fold>
  );
}
