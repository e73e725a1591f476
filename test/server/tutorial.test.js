// The code of docs/tutorial.md, run as it stands against a real server.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli, freePort, startCli } from "../support/cli.js";
import { KEYS } from "../support/client.js";
import { folderWith } from "../support/data.js";
import { serveIn } from "../support/serve.js";

const page = readFileSync("docs/tutorial.md", "utf8");
const blocks = (language) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, code]) => code);

test("the tutorial's host acts on each verdict, checks again after an outage, sends feedback and hears of labels", async () => {
  const [cwd, port] = [folderWith(), await freePort()];
  await cli(["init"], { cwd });
  writeFileSync(join(cwd, "splogsieve.json"), blocks("json")[0].replace("3000", port));
  let served = await serveIn(cwd, []);
  // Inside the project, where the package finds itself by name.
  const program = `.wrangler/tutorial-${port}.mjs`;
  writeFileSync(program, blocks("js").join("\n"));
  const host = startCli([], { program, env: { ...KEYS, PORT: port, SPLOGSIEVE_URL: served.origin } });
  onTestFinished(() => Promise.all([host.child.kill(), served.stop(), rmSync(program)]));
  await host.said(/is up/);
  const send = (path, body) => fetch(`http://127.0.0.1:${port}/${path}`, { method: "POST", body });
  const add = async (body) => (await send("comments", body)).json();
  const states = async () =>
    (await (await fetch(`http://127.0.0.1:${port}/comments`)).json()).map(({ state }) => state);
  const become = (...expected) => expect.poll(states, { timeout: 30_000 }).toEqual(expected);

  const [real, spam] = [...page.matchAll(/-d '(.*)'/g)].map(([, body]) => body);
  await add(real);
  const { decision } = await add(spam);
  await become("published", "held");
  const { action } = await served.admin("POST", "labels", { decision, label: "spam" });
  await become("published", "blocked");
  expect((await add(spam.replace("Printer offline?", "Is your printer offline again?"))).state).toBe("blocked");
  await served.admin("DELETE", `labels/${action}`);
  await become("published", "held", "blocked");

  await send("label", JSON.stringify({ id: 2, label: "ham" }));
  expect(await served.exported()).toContainEqual(expect.objectContaining({ id: 2, label: "ham", source: "site" }));
  expect((await send("webhook", JSON.stringify({ id: 0, label: "spam" }))).status).toBe(400);
  expect((await add("{}")).state).toBe("refused");

  await served.stop();
  expect((await add(real)).state).toBe("unchecked");
  served = await serveIn(cwd, [], { port: served.port });
  await become("published", "held", "published", "refused", "published");
});
