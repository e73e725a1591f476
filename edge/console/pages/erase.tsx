import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Erased, PreviewedErasure } from "../../http/schemas/erasures.ts";
import { Button, Card, Choice, Dialog, Form, TextField } from "../components/controls.tsx";
import { RuleList } from "../components/rule-list.tsx";
import { api } from "../state/api.ts";
import { excerpt, plural } from "../words.ts";

const SUBJECTS = { authorId: "an account, by its id", author: "a visitor's name", blog: "a blog" };
const TAKES: Record<string, string> = {
  authorId: "every post that was ever sent with this id",
  author: "the posts by this name on one site, but none by an account",
  blog: "the blog's posts, and the comments that visitors left on it",
};

const amountOf = ({ decisions, labels }: Erased): string =>
  `${plural(decisions, "logged post")} and ${plural(labels, "label")}`;

export function ErasePage(): JSX.Element {
  const [subject, setSubject] = useState("authorId");
  const [value, setValue] = useState("");
  const [site, setSite] = useState("");
  const [asking, setAsking] = useState<PreviewedErasure & { whose: object }>();
  const [erased, setErased] = useState<Erased>();
  const preview = async (): Promise<void> => {
    const whose = { blog: (subject === "author" && site.trim()) || undefined, [subject]: value };
    setAsking({ ...(await api<PreviewedErasure>("POST", "erasures/preview", whose)), whose });
  };
  const erase = async (): Promise<void> => {
    setErased(await api("POST", "erasures", asking?.whose));
    setAsking(undefined);
    setValue("");
  };
  return (
    <Card title="Erase a writer">
      <p class="hint">
        This deletes their logged posts and labels. The next pull passes it on to your training corpus.
      </p>
      <Form submit={preview} labels={{ blog: "On which blog", [subject]: "Whose" }}>
        <div class="row">
          <Choice label="Erase" options={SUBJECTS} value={subject} set={setSubject} />
          <TextField label="Whose" required value={value} set={setValue} />
          {subject === "author" && <TextField label="On which blog" value={site} set={setSite} />}
          <Button type="submit">Erase…</Button>
        </div>
      </Form>
      {erased && <p role="status">{`Erased ${amountOf(erased)}. ${erased.detail ?? ""}`}</p>}
      {erased?.rules && (
        <>
          <h3>These rules still name them</h3>
          <RuleList rules={erased.rules} />
        </>
      )}
      {asking && (
        <Dialog title={`Erase ${excerpt({ content: value }, 60)}?`} close={() => setAsking(undefined)}>
          <p>{`This takes ${TAKES[subject]}: ${amountOf(asking)}. It cannot be undone. ${asking.detail ?? ""}`}</p>
          <Form submit={erase}>
            <div class="row">
              <Button autofocus onClick={() => setAsking(undefined)}>
                Cancel
              </Button>
              <Button type="submit" tone="spam">
                Erase for good
              </Button>
            </div>
          </Form>
          <ul class="rows">
            {asking.posts.map((post) => (
              <li key={post}>
                <div>
                  <span class="excerpt" dir="auto">
                    {excerpt(post, 140)}
                  </span>
                  <span class="facts">
                    <bdi>{[(post.author ?? post.authorId)?.slice(0, 60), post.blog].filter(Boolean).join(" on ")}</bdi>
                  </span>
                </div>
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </Card>
  );
}
