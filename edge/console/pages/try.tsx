import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Post } from "../../../shared/post/post.ts";
import { FORMATS } from "../../../shared/post/post.ts";
import type { Examined } from "../../http/schemas/posts.ts";
import { Button, Card, Choice, Form, TextField, VerdictBadge } from "../components/controls.tsx";
import { PostText } from "../components/post-text.tsx";
import { likelihood, Mathematics, Reasons, WhyHeld } from "../components/reasons.tsx";
import { api, withQuery } from "../state/api.ts";
import type { PageProps } from "./page.ts";

const TYPES = { comment: "a comment", "blog-post": "a blog post" };
const FORMAT_NAMES = { "": "any", ...Object.fromEntries(FORMATS.map((format) => [format, format])) };

export function TryPage({ overview: { arms } }: PageProps): JSX.Element {
  const served = arms.reduce((most, arm) => (arm.weight > most.weight ? arm : most));
  const [fields, setFields] = useState({
    title: "",
    content: "",
    author: "",
    authorId: "",
    authorUrl: "",
    blog: "",
    type: "comment",
    format: "",
    arm: served.name,
  });
  const [tried, setTried] = useState<{ fields: typeof fields; post: Post; examined: Examined }>();
  const field = (name: keyof typeof fields) => ({
    value: fields[name],
    set: (value: string) => setFields((all) => ({ ...all, [name]: value })),
  });
  const submit = async (): Promise<void> => {
    const { arm, ...typed } = fields;
    const post = { content: "", ...Object.fromEntries(Object.entries(typed).filter(([, value]) => value)) };
    setTried(undefined);
    setTried({ fields, post, examined: await api("POST", withQuery("try", { variant: arm }), post) });
  };
  // A result is shown only beside the very fields that it is for.
  const { post, examined } = (tried?.fields === fields ? tried : undefined) ?? {};
  return (
    <>
      <Card title="Try a post">
        <Form submit={submit}>
          <TextField label="Title" {...field("title")} />
          <TextField label="Content" rows={6} {...field("content")} />
          <div class="row">
            <TextField label="Author" {...field("author")} />
            <TextField label="Account id" {...field("authorId")} />
            <TextField label="Author's site" {...field("authorUrl")} />
            <TextField label="Blog" {...field("blog")} />
          </div>
          <div class="row">
            <Choice label="Type" options={TYPES} {...field("type")} />
            <Choice label="Format" options={FORMAT_NAMES} {...field("format")} />
            <Choice
              label="Arm"
              options={Object.fromEntries(arms.map(({ name, weight }) => [name, weight ? name : `${name} (shadow)`]))}
              {...field("arm")}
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
            <Reasons reasons={examined.reasons} />
            <PostText post={post} examined={examined} />
            <Mathematics examined={examined} />
          </Card>
        )}
      </div>
    </>
  );
}
