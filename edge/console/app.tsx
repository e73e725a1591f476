import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Overview } from "../http/schemas/reports.ts";
import { Button, Card, Form, Pending, Problem, TextField } from "./components/controls.tsx";
import { InboxPage } from "./inbox/inbox-page.tsx";
import { ComparisonPage } from "./pages/comparison.tsx";
import { ErasePage } from "./pages/erase.tsx";
import { HistoryPage } from "./pages/history.tsx";
import { HomePage } from "./pages/home.tsx";
import { ModelPage } from "./pages/model.tsx";
import type { PageProps } from "./pages/page.ts";
import { RulesPage } from "./pages/rules.tsx";
import { TeamPage } from "./pages/team.tsx";
import { TryPage } from "./pages/try.tsx";
import { WriterPage } from "./pages/writer.tsx";
import { WritersPage } from "./pages/writers.tsx";
import { address, linkTo, sessions } from "./state/address.ts";
import { api, setKey, signInNeeded } from "./state/api.ts";
import { checks } from "./state/freshness.ts";
import { dismiss, notices } from "./state/notices.ts";
import { ownBlog } from "./state/reach.ts";
import { changes, countUp, unsaved } from "./state/saving.ts";
import { useShared } from "./state/shared-value.ts";
import { useLoaded } from "./state/use-loaded.ts";

const PAGES: Record<
  string,
  {
    name: string;
    Page(props: PageProps): JSX.Element;
    isUnlisted?: boolean;
    needsAdmin?: boolean;
    isForOwners?: boolean;
  }
> = {
  home: { name: "Home", Page: HomePage },
  inbox: { name: "Inbox", Page: InboxPage, isForOwners: true },
  writers: { name: "Writers", Page: WritersPage },
  writer: { name: "A writer", Page: WriterPage, isUnlisted: true },
  history: { name: "History", Page: HistoryPage, isForOwners: true },
  rules: { name: "Rules", Page: RulesPage },
  try: { name: "Try", Page: TryPage },
  ab: { name: "A/B", Page: ComparisonPage },
  model: { name: "Model", Page: ModelPage },
  team: { name: "Team", Page: TeamPage, needsAdmin: true },
  erase: { name: "Erase", Page: ErasePage, needsAdmin: true },
};

function SignIn({ message }: { message?: string }): JSX.Element {
  const [key, setTyped] = useState("");
  const [hasTried, setTried] = useState(false);
  const submit = async (): Promise<void> => {
    setTried(true);
    // The whole link does as well as the key in it.
    setKey(key.replace(/^.*#key=/, "").trim());
    await api("GET", "overview");
    signInNeeded.set(undefined);
    sessions.set(sessions.value + 1);
  };
  return (
    <main class="narrow">
      <Card title="Sign in">
        {message && !hasTried && <Problem>{message}</Problem>}
        <Form submit={submit}>
          <div class="row">
            <TextField
              label="The admin key, or your own"
              type="password"
              required
              autofocus
              value={key}
              set={setTyped}
            />
            <Button type="submit" tone="primary">
              Sign in
            </Button>
          </div>
        </Form>
      </Card>
    </main>
  );
}

function Notices(): JSX.Element {
  const saving = useShared(unsaved);
  return (
    <aside class="notices" aria-label="Notices" aria-live="polite" aria-busy={saving > 0}>
      {useShared(notices).map((notice) => (
        <p
          key={notice.text}
          class={notice.isProblem ? "spam" : undefined}
          role={notice.isProblem ? "alert" : undefined}
        >
          <span>{notice.text}</span>
          {notice.button && (
            <Button onClick={() => [dismiss(notice), notice.button?.press()]}>{notice.button.name}</Button>
          )}
          {notice.link && (
            <a class="button" href={notice.link.href}>
              {notice.link.name}
            </a>
          )}
          {notice.isProblem && <Button onClick={() => dismiss(notice)}>Dismiss</Button>}
        </p>
      ))}
      {saving > 0 && <p>{saving > 1 ? `Saving ${saving} changes…` : "Saving…"}</p>}
    </aside>
  );
}

function signOut(): void {
  setKey(undefined);
  location.reload();
}

async function loadOverview(): Promise<Overview | undefined> {
  const overview = signInNeeded.value ? undefined : await api<Overview>("GET", "overview");
  ownBlog.set(overview?.you.blog);
  return overview;
}

export function App(): JSX.Element {
  const { page, query } = useShared(address);
  const signIn = useShared(signInNeeded);
  const loaded = useLoaded("overview", loadOverview, useShared(checks));
  const overview = loaded.value;
  const served = overview && JSON.stringify(overview.arms);
  // After a deploy, every page loads its data again.
  useEffect(() => (served ? () => countUp(changes) : undefined), [served]);
  const allowed = Object.entries(PAGES).filter(([, { needsAdmin, isForOwners }]) =>
    overview?.you.blog ? isForOwners : !needsAdmin || overview?.you.isAdmin,
  );
  const [current, { name, Page }] = allowed.find(([one]) => one === page) ?? allowed[0];
  useEffect(() => {
    document.title = `${name} · splogsieve`;
  }, [name]);
  return (
    <>
      <header>
        <h1>splogsieve</h1>
        {overview && !signIn && (
          <>
            <nav aria-label="Pages">
              {allowed.map(
                ([one, { name, isUnlisted }]) =>
                  !isUnlisted && (
                    <a key={one} href={linkTo(one)} aria-current={one === current ? "page" : undefined}>
                      {name}
                    </a>
                  ),
              )}
            </nav>
            <Button onClick={signOut}>Sign out {overview.you.name}</Button>
          </>
        )}
      </header>
      {signIn && <SignIn message={signIn.message} />}
      {/* It stays in place during a sign-in, so that nothing typed is lost. */}
      <main hidden={signIn !== undefined} class={current === "inbox" ? undefined : "narrow"}>
        <Pending of={loaded} />
        {overview?.you.blog && (
          <p class="hint">
            Your key is for the blog <bdi>{overview.you.blog}</bdi>.
          </p>
        )}
        {overview?.observeOnly && (
          <p class="card warning">Observe-only: every caller is told “allow”. The verdicts here are the real ones.</p>
        )}
        {overview && <Page overview={overview} query={query} />}
      </main>
      <Notices />
    </>
  );
}
