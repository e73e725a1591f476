import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Post } from "../../../shared/post/post.ts";
import { FORMATS } from "../../../shared/post/post.ts";
import type { Examined } from "../../http/schemas/posts.ts";
import type { Overview } from "../../http/schemas/reports.ts";
import { Button, Card, Choice, Form, TextField, VerdictBadge } from "../components/controls.tsx";
import { PostText } from "../components/post-text.tsx";
import { likelihood, Mathematics, Reasons, WhyHeld } from "../components/reasons.tsx";
import { api, withQuery } from "../state/api.ts";
import { checks } from "../state/freshness.ts";
import { countUp } from "../state/saving.ts";
import type { PageProps } from "./page.ts";

const TYPES = { comment: "a comment", "blog-post": "a blog post" };
const LABELS = {
  title: "Title",
  content: "Content",
  author: "Author",
  authorId: "Account id",
  authorUrl: "Author's site",
  blog: "Blog",
  variant: "Arm",
};
const FORMAT_NAMES = { "": "any", ...Object.fromEntries(FORMATS.map((format) => [format, format])) };

export function TryPage({ overview: { arms } }: PageProps): JSX.Element {
  const [fields, setFields] = useState({
    title: "",
    content: "",
    author: "",
    authorId: "",
    authorUrl: "",
    blog: "",
    type: "comment",
    format: "",
    arm: "",
  });
  const [tried, setTried] = useState<{ fields: typeof fields; post: Post; examined: Examined }>();
  const field = (name: keyof typeof fields) => ({
    value: fields[name],
    set: (value: string) => setFields((all) => ({ ...all, [name]: value })),
  });
  // A deploy may take the chosen arm away.
  const arm = arms.some(({ name }) => name === fields.arm) ? fields.arm : "";
  const submit = async (): Promise<void> => {
    const { arm: _, ...typed } = fields;
    const post = { content: "", ...Object.fromEntries(Object.entries(typed).filter(([, value]) => value)) };
    setTried(undefined);
    // This tab may not have heard of a deploy yet.
    const known = arm && (await api<Overview>("GET", "overview")).arms.some(({ name }) => name === arm);
    if (arm && !known) countUp(checks);
    setTried({ fields, post, examined: await api("POST", withQuery("try", { variant: known ? arm : "" }), post) });
  };
  // A result is shown only beside the very fields that it is for.
  const { post, examined } = (tried?.fields === fields ? tried : undefined) ?? {};
  return (
    <>
      <Card title="Try a post">
        <Form submit={submit} labels={LABELS}>
          <TextField label={LABELS.title} {...field("title")} />
          <TextField label={LABELS.content} rows={6} {...field("content")} />
          <div class="row">
            <TextField label={LABELS.author} {...field("author")} />
            <TextField label={LABELS.authorId} {...field("authorId")} />
            <TextField label={LABELS.authorUrl} {...field("authorUrl")} />
            <TextField label={LABELS.blog} {...field("blog")} />
          </div>
          <div class="row">
            <Choice label="Type" options={TYPES} {...field("type")} />
            <Choice label="Format" options={FORMAT_NAMES} {...field("format")} />
            <Choice
              label={LABELS.variant}
              options={{
                "": "as served",
                ...Object.fromEntries(arms.map(({ name, weight }) => [name, weight ? name : `${name} (shadow)`])),
              }}
              {...field("arm")}
              value={arm}
            />
            <Button type="submit" tone="primary">
              Score
            </Button>
          </div>
        </Form>
        <p class="hint">Nothing tried here is logged.</p>
      </Card>
      <div aria-live="polite">
        {post && examined && (
          <Card title="Result">
            <p class="verdict">
              <VerdictBadge verdict={examined.verdict} /> {likelihood(examined.probability, examined.reasons)}
              {examined.category && <small> most like {examined.category}</small>}
            </p>
            <WhyHeld examined={examined} />
            <Reasons {...examined} />
            <PostText post={post} examined={examined} />
            <Mathematics examined={examined} />
          </Card>
        )}
      </div>
    </>
  );
}
