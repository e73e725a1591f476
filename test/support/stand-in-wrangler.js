// Run in place of wrangler: hands its arguments to the test, which plays Cloudflare.
const body = JSON.stringify({ args: process.argv.slice(2), cwd: process.cwd() });
const response = await fetch(process.env.STAND_IN_URL, { method: "POST", body });
(response.ok ? process.stdout : process.stderr).write(await response.text());
process.exitCode = response.ok ? 0 : 1;
