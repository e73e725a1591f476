import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { resolve } from "node:path";

const CLI = resolve("dist/cli.js");

export function startCli(args, { cwd, env, input, detached, program = CLI } = {}) {
  const child = spawn(process.execPath, [program, ...args], { cwd, detached, env: { ...process.env, ...env } });
  child.stdin.end(input);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const finished = once(child, "close").then(([status]) => ({ status, ...output }));
  const said = (pattern) =>
    new Promise((found, failed) => {
      const check = () => pattern.test(output.stderr) && found(pattern.exec(output.stderr));
      check();
      child.stderr.on("data", check);
      finished.then(() => failed(new Error(`ended without saying ${pattern}: ${output.stderr}`)));
    });
  return { child, finished, said };
}

export const cli = (args, options) => startCli(args, options).finished;

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
