import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { mayBeCut } from "../../../shared/post/same-post.ts";
import type { Examined, QueueItem } from "../../http/schemas/posts.ts";
import type { NewRule } from "../../http/schemas/rules.ts";
import { Button, Dialog, Pending, VerdictBadge } from "../components/controls.tsx";
import { LabelLine } from "../components/label-line.tsx";
import { PostText } from "../components/post-text.tsx";
import { likelihood, Mathematics, Reasons, WhyHeld } from "../components/reasons.tsx";
import { RuleForm, ruleSentence } from "../components/rule-form.tsx";
import { WriterLabel } from "../components/writer-label.tsx";
import { linkTo } from "../state/address.ts";
import { api } from "../state/api.ts";
import { ownBlog } from "../state/reach.ts";
import { changes } from "../state/saving.ts";
import { useShared } from "../state/shared-value.ts";
import type { Loaded } from "../state/use-loaded.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { dateAndTime, WRITER_NOUNS } from "../words.ts";

const PICKS: Record<string, string> = {
  disagreement: "It is in the sample because the arms disagree.",
  audit: "It is in the sample by chance.",
  corrected: "It was answered before the rules had loaded. This is the right verdict, and your host was told another.",
  unchecked: "It was answered without the rules, which could not be loaded.",
  reported: "A reader reported it. Nothing has been learnt from that.",
};
const MAX_OFFERED = 5;

function Facts({ item: { post, hostId, at, writer } }: { item: QueueItem }): JSX.Element {
  const facts = {
    Author: post?.author,
    Account: post?.authorId,
    "Author's site": post?.authorUrl,
    Blog: post?.blog,
    Address: post?.url,
    Id: hostId ?? post?.id,
    Came: dateAndTime(at),
    Signals:
      post?.signals &&
      Object.entries(post.signals)
        .map((signal) => signal.join(" "))
        .join(", "),
  };
  return (
    <p class="facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          value !== undefined && (
            <span key={name}>
              {name} <bdi>{value}</bdi>
            </span>
          ),
      )}
      {writer && !ownBlog.value && (
        <a href={linkTo("writer", { key: writer.key })}>All from this {WRITER_NOUNS[writer.kind]}</a>
      )}
    </p>
  );
}

function ThenAndNow({ item, examined }: { item: QueueItem; examined?: Examined }): JSX.Element {
  const { verdict, scores, arm = "", reasons, picked, label } = item;
  const isCut = item.post && mayBeCut(item.post);
  const isSettled = verdict === "review" && !label && !isCut && examined && examined.verdict !== "review";
  return (
    <div class="columns">
      {verdict && (
        <section aria-label="At the time">
          <h3 class="minor">At the time</h3>
          <p>
            <VerdictBadge verdict={verdict} /> {scores[arm] && likelihood(scores[arm].probability, reasons)}
          </p>
          {picked && PICKS[picked] && <p class="hint">{PICKS[picked]}</p>}
          {reasons ? <Reasons reasons={reasons} verdict={verdict} /> : <p class="hint">Its reasons were not kept.</p>}
        </section>
      )}
      {examined && (
        <section aria-label="Today">
          <h3 class="minor">Today</h3>
          <p>
            <VerdictBadge verdict={examined.verdict} /> {likelihood(examined.probability, examined.reasons)}
          </p>
          {isCut && <p class="hint">Only the start of this very long post was kept, and this is about that alone.</p>}
          {isSettled && (
            <p>
              <b>{`After what has been learnt since, it would now be ${examined.verdict === "spam" ? "blocked" : "allowed"}.`}</b>
            </p>
          )}
          <Reasons {...examined} />
          <WhyHeld examined={examined} />
        </section>
      )}
    </div>
  );
}

/** Each opens the form with its rule filled in. */
function RuleOffers({
  item: { post, writer },
  examined: { findings },
}: {
  item: QueueItem;
  examined: Examined;
}): JSX.Element {
  const [start, setStart] = useState<Partial<NewRule>>();
  const rules = (kind: NewRule["kind"], values: (string | undefined | false)[]): NewRule[] =>
    values.slice(0, MAX_OFFERED).flatMap((value) => (value ? { action: "deny", kind, value } : []));
  const offers = [
    ...rules("host", findings.ruleTargets),
    ...rules("phone", findings.phones),
    ...rules("blog", [writer?.kind === "blog" && post?.blog]),
    ...rules("authorId", [post?.authorId]),
  ];
  const close = (): void => setStart(undefined);
  return (
    <>
      <h3 class="minor">Make a rule</h3>
      <div class="row offers">
        {offers.map((rule) => (
          <Button key={rule.kind + rule.value} onClick={() => setStart(rule)}>
            {ruleSentence(rule)}
          </Button>
        ))}
        <Button onClick={() => setStart({ kind: "phrase", value: String(getSelection()).replace(/\s+/g, " ").trim() })}>
          Block the selected words
        </Button>
      </div>
      {start && (
        <Dialog title="Make a rule" close={close}>
          <RuleForm start={start} close={close} />
        </Dialog>
      )}
    </>
  );
}

export interface OpenPost {
  item?: QueueItem;
  examined?: Examined;
}

/** One that leaves its list is loaded again, which shows who labelled it. */
export function usePost(reference: string | undefined, hasLeft: boolean): Loaded<OpenPost> {
  const load = async (): Promise<OpenPost> => {
    if (!reference) return {};
    const item = await api<QueueItem>("GET", `posts/${encodeURIComponent(reference)}`);
    return { item, examined: item.post && (await api<Examined>("POST", "try", item.post)) };
  };
  return useLoaded(reference ?? "", load, 2 * useShared(changes) + Number(hasLeft));
}

/** `listed` is shown at once, until the whole post has come. */
export function PostCard({
  listed,
  open,
  children,
}: {
  listed: QueueItem | undefined;
  open: Loaded<OpenPost>;
  children?: ComponentChildren;
}): JSX.Element {
  const { item = listed, examined } = open.value ?? {};
  if (!item) return <Pending of={open} />;
  return (
    <article>
      <h2 class="unseen">The post</h2>
      {item.post ? <PostText post={item.post} examined={examined} /> : <p class="hint">The text is not stored.</p>}
      <Facts item={item} />
      <WriterLabel item={item} />
      {children}
      <Pending of={open} />
      <ul class="lines">
        {item.history.map((given) => (
          <LabelLine key={given.seq} given={given} />
        ))}
      </ul>
      {open.value && <ThenAndNow item={item} examined={examined} />}
      {examined && !ownBlog.value && <RuleOffers item={item} examined={examined} />}
      {examined && <Mathematics examined={examined} />}
    </article>
  );
}
