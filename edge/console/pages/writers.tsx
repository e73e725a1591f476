import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DAY, NEW_FOR } from "../../../shared/base/time.ts";
import type { Label } from "../../../shared/post/post.ts";
import { MAX_LABELLED } from "../../http/schemas/limits.ts";
import type { QueueItem, QueuePage } from "../../http/schemas/posts.ts";
import type { Ring, WriterPage, WriterVerdict } from "../../http/schemas/writers.ts";
import { Button, Card, Choice, More, Pending } from "../components/controls.tsx";
import { WriterFacts } from "../components/writer-facts.tsx";
import { ConfirmPosts } from "../inbox/confirm-posts.tsx";
import { ConfirmWriter } from "../inbox/confirm-writer.tsx";
import { goTo, linkTo } from "../state/address.ts";
import type { Query } from "../state/api.ts";
import { api, withQuery } from "../state/api.ts";
import { labelPosts, labelWriter } from "../state/labelling.ts";
import { attempt } from "../state/notices.ts";
import { afterSaves, changes } from "../state/saving.ts";
import { useShared } from "../state/shared-value.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { usePages } from "../state/use-pages.ts";
import { ago, excerpt, plural, tieInWords, WRITER_NOUNS } from "../words.ts";
import type { PageProps } from "./page.ts";

const FILTERS = { "": "all suspects", new: "new this week", allowed: "allowed last night" };

const isWithin = (time: string | undefined, span: number): boolean => Date.parse(time ?? "") > Date.now() - span;

/** As many as one action takes. */
async function postsOf(search: Query, most: number): Promise<QueueItem[]> {
  await afterSaves();
  const found = new Map<string, QueueItem>();
  let after: string | undefined;
  do {
    const query = { ...search, view: "all", brief: "true", limit: String(Math.min(250, most)), after };
    const page: QueuePage = await api("GET", withQuery("queue", query));
    for (const item of page.items) found.set(item.key, item);
    after = page.next;
  } while (after && found.size < most);
  return [...found.values()].slice(0, most);
}

function Rings({ only }: { only: string }): JSX.Element {
  const loaded = useLoaded("rings", () => api<{ rings: Ring[] }>("GET", "rings"), useShared(changes));
  const [question, setQuestion] = useState<{ label: Label; items: QueueItem[]; tie: Ring["tie"] }>();
  const ask = ({ ring, tie }: Ring, label: Label): Promise<void> =>
    attempt(async () => {
      const items = (await postsOf({ ring }, MAX_LABELLED)).filter(({ source }) => source !== "moderator");
      setQuestion({ label, items, tie });
    });
  const rings = loaded.value?.rings.filter(
    ({ unlabelled, since, lastAllowed }) =>
      unlabelled > 0 &&
      (only !== "new" || isWithin(since, NEW_FOR)) &&
      (only !== "allowed" || isWithin(lastAllowed, DAY)),
  );
  return (
    <Card title="Rings">
      <p class="hint">Many new writers who share one text, link or contact. Their further posts are held.</p>
      <Pending of={loaded} />
      {rings?.length === 0 && <p>No ring waits for you.</p>}
      <ul class="lines cases">
        {rings?.map((ring) => (
          <li key={ring.ring}>
            <div>
              <a href={linkTo("inbox", { view: "all", ring: ring.ring })}>
                {`${plural(ring.writers, "writer")} share ${tieInWords(ring.tie)}`}
              </a>
              <span class="excerpt" dir="auto">
                {excerpt(ring.example, 140)}
              </span>
              <span class="hint">
                {`${plural(ring.posts, "post")}, the first ${ago(ring.since)}: ${ring.allowed} allowed, ${ring.unlabelled} not labelled`}
              </span>
            </div>
            <Button onClick={() => ask(ring, "spam")}>All are spam</Button>
            <Button onClick={() => ask(ring, "ham")}>No ring</Button>
          </li>
        ))}
      </ul>
      {question && (
        <ConfirmPosts
          {...question}
          also={
            question.label === "spam"
              ? `They share ${tieInWords(question.tie)}. Each writer is labelled spam as a whole too, and its later posts will be blocked. For a comment that is its account, and never the blog that it was left on.`
              : "Further posts like these will not be held as a ring."
          }
          close={() => setQuestion(undefined)}
          confirm={(items) => {
            labelPosts(items, question.label, { wholeWriter: question.label === "spam" });
            setQuestion(undefined);
          }}
        />
      )}
    </Card>
  );
}

function Suspects({ only }: { only: string }): JSX.Element {
  const load = async (after?: string): Promise<{ rows: WriterVerdict[]; next?: string }> => {
    const query = { suspect: "true", after, ...(only && { [only]: "true" }) };
    const { writers, next } = await api<WriterPage>("GET", withQuery("writers", query));
    return { rows: writers, next };
  };
  const pages = usePages(only, load, ({ writer }) => writer.key, useShared(changes));
  const [question, setQuestion] = useState<{ label: Label; item: QueueItem }>();
  const ask = ({ writer }: WriterVerdict, label: Label): Promise<void> =>
    attempt(async () => {
      const [item] = await postsOf({ writer: writer.key }, 1);
      if (!item)
        throw new Error(`The log no longer has a post of this ${WRITER_NOUNS[writer.kind]}. Make a rule instead.`);
      setQuestion({ label, item });
    });
  return (
    <Card title="Suspect blogs and accounts">
      <p class="hint">Each is judged by its latest posts together, and the worst come first.</p>
      <Pending of={pages} />
      {pages.value?.rows.length === 0 && <p>No suspect waits for you.</p>}
      <ul class="lines cases">
        {pages.value?.rows.map((suspect) => (
          <li key={suspect.writer.key}>
            <div>
              <a href={linkTo("writer", { key: suspect.writer.key })}>
                The {WRITER_NOUNS[suspect.writer.kind]} <bdi>{suspect.name}</bdi>
              </a>
              <WriterFacts of={suspect} />
            </div>
            <Button onClick={() => ask(suspect, "spam")}>All is spam</Button>
            <Button onClick={() => ask(suspect, "ham")}>Not spam</Button>
          </li>
        ))}
      </ul>
      <More of={pages} />
      {question && (
        <ConfirmWriter
          {...question}
          close={() => setQuestion(undefined)}
          confirm={(named) => {
            labelWriter(named, question.label);
            setQuestion(undefined);
          }}
        />
      )}
    </Card>
  );
}

export function WritersPage({ query: { only = "" } }: PageProps): JSX.Element {
  const filter = Object.hasOwn(FILTERS, only) ? only : "";
  return (
    <>
      <div class="row">
        <Choice label="Show" options={FILTERS} value={filter} set={(only) => goTo("writers", { only })} />
      </div>
      <Rings only={filter} />
      <Suspects only={filter} />
    </>
  );
}
