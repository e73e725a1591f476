import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShownRule } from "../../http/schemas/rules.ts";
import { Button, Card, Choice, Dialog, Form, TextField } from "../components/controls.tsx";
import { RuleList } from "../components/rule-list.tsx";
import { api } from "../state/api.ts";
import { plural } from "../words.ts";

const SUBJECTS = { authorId: "an account, by its id", author: "a visitor's name", blog: "a blog" };
const TAKES: Record<string, string> = {
  authorId: "every post that was ever sent with this id",
  author: "the posts by this name on one site, but none by an account",
  blog: "the blog's posts, and the comments that visitors left on it",
};

interface Erased {
  decisions: number;
  labels: number;
  rules?: ShownRule[];
  detail?: string;
}

export function ErasePage(): JSX.Element {
  const [subject, setSubject] = useState("authorId");
  const [value, setValue] = useState("");
  const [site, setSite] = useState("");
  const [isAsking, setAsking] = useState(false);
  const [erased, setErased] = useState<Erased>();
  const erase = async (): Promise<void> => {
    setErased(
      await api("POST", "erasures", { blog: (subject === "author" && site.trim()) || undefined, [subject]: value }),
    );
    setAsking(false);
    setValue("");
  };
  return (
    <Card title="Erase a writer">
      <p class="hint">
        This deletes their logged posts and labels. The next pull passes it on to your training corpus.
      </p>
      <Form submit={() => setAsking(true)}>
        <div class="row">
          <Choice label="Erase" options={SUBJECTS} value={subject} set={setSubject} />
          <TextField label="Whose" required value={value} set={setValue} />
          {subject === "author" && <TextField label="On which blog" value={site} set={setSite} />}
          <Button type="submit">Erase…</Button>
        </div>
      </Form>
      {erased && (
        <p role="status">{`Erased ${plural(erased.decisions, "logged post")} and ${plural(erased.labels, "label")}. ${erased.detail ?? ""}`}</p>
      )}
      {erased?.rules && (
        <>
          <h3>These rules still name them</h3>
          <RuleList rules={erased.rules} />
        </>
      )}
      {isAsking && (
        <Dialog title={`Erase ${value}?`} close={() => setAsking(false)}>
          <p>{`This takes ${TAKES[subject]}. It cannot be undone.`}</p>
          <Form submit={erase}>
            <div class="row">
              <Button autofocus onClick={() => setAsking(false)}>
                Cancel
              </Button>
              <Button type="submit" tone="spam">
                Erase for good
              </Button>
            </div>
          </Form>
        </Dialog>
      )}
    </Card>
  );
}
