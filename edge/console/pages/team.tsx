import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Moderator } from "../../http/schemas/reports.ts";
import { Button, Card, Dialog, Form, Pending, TextField } from "../components/controls.tsx";
import { api } from "../state/api.ts";
import { useLoaded } from "../state/use-loaded.ts";
import { ago } from "../words.ts";

const LABELS = { name: "Name", blog: "Only for this blog" };

export function TeamPage(): JSX.Element {
  const team = useLoaded("team", () => api<{ moderators: Moderator[] }>("GET", "moderators"));
  const [name, setName] = useState("");
  const [blog, setBlog] = useState("");
  const [made, setMade] = useState<Moderator & { key: string }>();
  const [leaving, setLeaving] = useState<Moderator>();
  const add = async (): Promise<void> => {
    setMade(await api("POST", "moderators", { name, blog: blog.trim() || undefined }));
    setBlog("");
    setName("");
    team.reload();
  };
  const revoke = async (): Promise<void> => {
    await api("DELETE", `moderators/${leaving?.id}`);
    if (made?.id === leaving?.id) setMade(undefined);
    setLeaving(undefined);
    team.reload();
  };
  return (
    <Card title="The team">
      <p class="hint">
        A moderator's key can read posts, label, undo and make rules, all under their name. It cannot erase, export or
        make keys. A key for one blog lets its owner read and label that blog's posts, and nothing else.
      </p>
      <Form submit={add} labels={LABELS}>
        <div class="row">
          <TextField label={LABELS.name} required value={name} set={setName} />
          <TextField label={LABELS.blog} placeholder="every blog" value={blog} set={setBlog} />
          <Button type="submit" tone="primary">
            Make a key
          </Button>
        </div>
      </Form>
      {made && (
        <div class="post" role="status">
          {`Send ${made.name} this link. It is not shown again.\n`}
          <code>{`${location.origin}${location.pathname}#key=${made.key}`}</code>
        </div>
      )}
      <Pending of={team} />
      <ul class="lines">
        {team.value?.moderators.map((moderator) => (
          <li key={moderator.id}>
            <div>
              <bdi>{moderator.name}</bdi>
              <span class="hint">{`${moderator.blog ? `only for ${moderator.blog}, ` : ""}added ${ago(moderator.at)}`}</span>
            </div>
            <Button aria-label={`Revoke ${moderator.name}`} onClick={() => setLeaving(moderator)}>
              Revoke
            </Button>
          </li>
        ))}
      </ul>
      {leaving && (
        <Dialog title={`Revoke the key of ${leaving.name}?`} close={() => setLeaving(undefined)}>
          <p>It stops working at once. Their labels stay, and can be undone in History.</p>
          <Form submit={revoke}>
            <div class="row">
              <Button type="submit" tone="spam">
                Revoke the key
              </Button>
              <Button onClick={() => setLeaving(undefined)}>Cancel</Button>
            </div>
          </Form>
        </Dialog>
      )}
    </Card>
  );
}
