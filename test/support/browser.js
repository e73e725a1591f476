import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** CHROMIUM names the browser; otherwise it is the first one on the PATH. */
export function launchBrowser() {
  const find =
    'command -v chromium || command -v chromium-browser || command -v google-chrome || { echo "Install Chromium, or name a browser in CHROMIUM." >&2; exit 1; }';
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", find], { encoding: "utf8" }).split("\n")[0];
  return chromium.launch({ executablePath, args: FLAGS });
}
