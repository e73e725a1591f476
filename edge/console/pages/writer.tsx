import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Label, Post } from "../../../shared/post/post.ts";
import type { ActionPage, Examined, QueueItem } from "../../http/schemas/posts.ts";
import type { WriterVerdict } from "../../http/schemas/writers.ts";
import { ActionList } from "../components/action-list.tsx";
import { Button, Card, More, Pending } from "../components/controls.tsx";
import { PostLinks } from "../components/post-line.tsx";
import { Reasons } from "../components/reasons.tsx";
import { WriterFacts } from "../components/writer-facts.tsx";
import { WriterLabel } from "../components/writer-label.tsx";
import { ConfirmWriter } from "../inbox/confirm-writer.tsx";
import { loadPosts } from "../inbox/lists.ts";
import type { Query } from "../state/api.ts";
import { api, withQuery } from "../state/api.ts";
import { labelWriter } from "../state/labelling.ts";
import { changes } from "../state/saving.ts";
import { useShared } from "../state/shared-value.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { usePages } from "../state/use-pages.ts";
import { plural, WRITER_NOUNS, writerName } from "../words.ts";
import type { PageProps } from "./page.ts";

function Standing({ of }: { of: Query }): JSX.Element {
  const loaded = useLoaded(
    JSON.stringify(of),
    () => api<WriterVerdict>("GET", withQuery("../standing", of)),
    useShared(changes),
  );
  if (!loaded.value) return <Pending of={loaded} />;
  return (
    <>
      <p>
        <WriterFacts of={loaded.value} />
      </p>
      <Reasons {...loaded.value} />
    </>
  );
}

/** A typed name has no record, but a rule or a label may bear on its next post, whatever that says. */
function NameStanding({ post: { blog, author } }: { post: Post }): JSX.Element {
  const blank = { blog, author, type: "comment", content: "" };
  const tried = useLoaded(JSON.stringify(blank), () => api<Examined>("POST", "try", blank), useShared(changes));
  if (!tried.value) return <Pending of={tried} />;
  const reasons = tried.value.reasons.filter(
    (reason) => reason.code === "rule" || (reason.code === "labelled" && reason.what === "writer"),
  );
  return reasons.length > 0 ? (
    <Reasons reasons={reasons} verdict={tried.value.verdict} />
  ) : (
    <p>Their next post is judged by its text alone.</p>
  );
}

export function WriterPage({ query: { key = "" } }: PageProps): JSX.Element {
  const version = useShared(changes);
  const posts = usePages(
    key,
    (after) => loadPosts({ view: "all", writer: key }, after),
    ({ cursor }) => cursor,
    version,
  );
  const [question, setQuestion] = useState<Label>();
  const rows = posts.value?.rows ?? [];
  // A writer whose posts have all left the log is still known by a label.
  const labelled = useLoaded(`${key} ${posts.value && rows.length === 0}`, async () => {
    const { actions } =
      posts.value && rows.length === 0
        ? await api<ActionPage>("GET", withQuery("actions", { writer: key }))
        : { actions: [] };
    return { item: actions[0]?.key && (await api<QueueItem>("GET", `posts/${actions[0].key}`)) };
  });
  const item = rows[0] ?? (labelled.value?.item || undefined);
  if (!posts.value) return <Pending of={posts} />;
  const noun = item?.writer ? WRITER_NOUNS[item.writer.kind] : "writer";
  const count = (verdict: string): number => rows.filter((row) => row.verdict === verdict).length;
  return (
    <>
      <Card title={item ? `The ${noun} ${writerName(item)}` : "Nothing is stored about this writer"}>
        {item?.post && item.writer?.kind === "name" && <NameStanding post={item.post} />}
        {item?.post && item.writer?.kind === "blog" && <Standing of={{ blog: item.post.blog }} />}
        {item?.post && item.writer?.kind === "id" && <Standing of={{ authorId: item.post.authorId }} />}
        {item && <WriterLabel item={item} />}
        {item?.writer && (
          <div class="row">
            <Button onClick={() => setQuestion("spam")}>{`Whole ${noun} is spam`}</Button>
            <Button onClick={() => setQuestion("ham")}>{`Whole ${noun} is not spam`}</Button>
          </div>
        )}
      </Card>
      <Card title="Posts in the log">
        <p class="hint">{`${posts.value.next ? "The newest " : ""}${plural(rows.length, "post")}: ${count("allow")} allowed, ${count("review")} held, ${count("spam")} blocked.`}</p>
        <PostLinks items={rows} />
        <More of={posts} />
      </Card>
      <Card title="Labels">
        <ActionList writer={key} />
      </Card>
      {question && item && (
        <ConfirmWriter
          item={item}
          label={question}
          close={() => setQuestion(undefined)}
          confirm={(named) => {
            labelWriter(named, question);
            setQuestion(undefined);
          }}
        />
      )}
    </>
  );
}
