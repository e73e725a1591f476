// `backup` and `restore`, beside a running server.
import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { cli } from "../support/cli.js";
import { KEYS } from "../support/client.js";
import { folderWith, modelPath } from "../support/data.js";
import { HAM, SPAM } from "../support/posts.js";
import { exportedBy2, releasedState } from "../support/released.js";
import { serveIn } from "../support/serve.js";

let served;
afterEach(() => served?.stop());

async function serve(cwd = folderWith()) {
  served = await serveIn(cwd, ["--model", modelPath]);
  return cwd;
}
async function run(cwd, ...args) {
  const { status, stderr } = await cli(args, { cwd, env: { ...KEYS, CLOUDFLARE_API_TOKEN: "" } });
  expect(status, stderr).toBe(0);
  return stderr;
}
const BACKUP = "exports/database.sqlite";
const SECRET = { type: "comment", blog: "a.example", author: "Pat", content: "Words to be forgotten" };
const texts = async () => (await served.exported("?unlabelledDays=1")).flatMap(({ content }) => content ?? []);
const verdict = async (post) => (await served.admin("POST", "try", post)).verdict;

test("a running server goes back to the backup's labels and rules, answers throughout, and keeps later erasures", async () => {
  const cwd = await serve();
  await served.feedback({ post: SPAM, label: "ham" });
  await served.feedback({ decision: (await served.score(SECRET)).decision, label: "ham" });
  await run(cwd, "backup");
  expect(statSync(join(cwd, BACKUP)).mode & 0o077).toBe(0);

  await served.feedback({ post: SPAM, label: "spam" });
  await served.admin("POST", "rules", { action: "deny", kind: "phrase", value: "too sweet" });
  await served.admin("POST", "erasures", { author: "Pat" });
  expect([await verdict(SPAM), await verdict(HAM)]).toEqual(["spam", "spam"]);
  let said;
  const restoring = run(cwd, "restore", BACKUP).then((text) => {
    said = text;
  });
  while (!said) await Promise.race([restoring, verdict(HAM)]);
  expect([await verdict(SPAM), await verdict(HAM), await texts()]).toEqual(["allow", "allow", [SPAM.content]]);
  const folder = join(cwd, ".splogsieve");
  expect(readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes("forgotten"))).toEqual([]);

  await served.feedback({ post: HAM, label: "spam" });
  expect(await verdict(HAM)).toBe("spam");
  await run(cwd, "restore", /kept in (\S+)\. /.exec(said)[1]);
  expect((await served.admin("GET", "rules")).rules).toHaveLength(1);
});

test("on a new machine, or over a damaged file, the corpus's erasures are applied", async () => {
  const first = await serve();
  for (const post of [SECRET, HAM]) await served.feedback({ post, label: "ham" });
  await run(first, "backup");
  await served.admin("POST", "erasures", { author: "Pat" });
  await run(first, "pull", served.origin);
  await served.stop();
  for (const files of [{}, { ".splogsieve/splogsieve.sqlite": "not a database ".repeat(99) }]) {
    const cwd = folderWith(files);
    copyFileSync(join(first, "corpus.jsonl"), join(cwd, "corpus.jsonl"));
    await run(cwd, "restore", join(first, BACKUP));
    await serve(cwd);
    expect(await texts()).toEqual([HAM.content]);
    await served.stop();
  }
});

test("undoing the restore of another site's backup brings none of its erasures along", async () => {
  const other = await serve();
  await served.feedback({ post: { ...SECRET, content: "Another Pat's words" }, label: "ham" });
  await served.admin("POST", "erasures", { author: "Pat" });
  await run(other, "backup");
  await served.stop();
  const cwd = await serve();
  await served.feedback({ post: SECRET, label: "ham" });
  const said = await run(cwd, "restore", join(other, BACKUP));
  await run(cwd, "restore", /kept in (\S+)\. /.exec(said)[1]);
  expect(await texts()).toEqual([SECRET.content]);
});

test("a backup of workerd's database leaves that where it is", async () => {
  const { cwd, path } = releasedState(2, "workerd");
  await run(cwd, "backup");
  expect([existsSync(path), existsSync(join(cwd, ".splogsieve/splogsieve.sqlite"))]).toEqual([true, false]);
  expect(await run(folderWith(), "restore", join(cwd, BACKUP))).toContain("Night shift");
});

test("an earlier release's file is restored, and left as it was", async () => {
  const { path } = releasedState(2, "node");
  const before = readFileSync(path);
  const cwd = folderWith();
  expect(await run(cwd, "restore", path)).toContain("Night shift");
  await serve(cwd);
  const labelled = exportedBy2().filter(({ history, erased }) => history || erased);
  expect([await served.exported(), readFileSync(path).equals(before)]).toEqual([labelled, true]);
});

test("what is no whole backup is refused, and changes nothing", async () => {
  const cwd = await serve(
    folderWith({ "empty.sqlite": "", "notes.txt": "Dear diary", "other.sql": "CREATE TABLE t (a);" }),
  );
  await served.feedback({ post: HAM, label: "ham" });
  await run(cwd, "backup");
  writeFileSync(join(cwd, "cut.sqlite"), readFileSync(join(cwd, BACKUP)).subarray(0, 50_000));
  for (const name of ["empty.sqlite", "notes.txt", "other.sql", "cut.sqlite", "absent.sqlite"])
    expect(await cli(["restore", name, "--local"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(new RegExp(`${name}: (this is not a whole backup|no such file)`)),
    });
  for (const out of ["notes.txt", ".splogsieve/splogsieve.sqlite"])
    expect((await cli(["backup", "--local", "--out", out], { cwd })).status).toBe(2);
  expect(await texts()).toEqual([HAM.content]);
});
