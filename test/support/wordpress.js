// Debian's WordPress, with its real Akismet plugin, on PHP's own server and a private MariaDB, both on loopback.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { vi } from "vitest";
import { freePort } from "./cli.js";
import { WEBHOOK_SECRET } from "./client.js";
import { folderWith } from "./data.js";

const PASSWORD = "test-password";
const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };

/** No mail, and no look-up of Akismet's address by its settings page. */
const OFFLINE = ["-d", "sendmail_path=/bin/true", "-d", "disable_functions=gethostbynamel"];
const servers = [];

/** Safe to call however far the start got. */
export const stopWordPress = () =>
  Promise.all(servers.splice(0).map((server) => server.kill() && once(server, "exit")));

function configuration(constants) {
  const defines = Object.entries(constants).map(([name, value]) => `define('${name}', ${JSON.stringify(value)});`);
  return [
    "<?php",
    ...defines,
    "$table_prefix = 'wp_';",
    "defined('ABSPATH') || define('ABSPATH', __DIR__ . '/');",
    "require_once ABSPATH . 'wp-settings.php';",
  ].join("\n");
}

async function startDatabase(folder) {
  const port = await freePort();
  const common = ["--no-defaults", `--datadir=${join(folder, "data")}`, `--user=${userInfo().username}`];
  execFileSync("mariadb-install-db", [...common, "--skip-test-db"], { env, stdio: "pipe" });
  const server = spawn(
    "mariadbd",
    [...common, "--bind-address=127.0.0.1", `--port=${port}`, `--socket=${join(folder, "s")}`, "--skip-grant-tables"],
    { env, stdio: "ignore" },
  );
  servers.push(server);
  const create = () =>
    execFileSync("mariadb", ["--no-defaults", `--socket=${join(folder, "s")}`, "-e", "CREATE DATABASE wordpress"], {
      stdio: "pipe",
    });
  await vi.waitFor(create, { timeout: 60_000, interval: 300 });
  return port;
}

/** WORDPRESS_FOLDER names another copy than Debian's, to try a newer Akismet. A `network` has sites in folders. */
export async function startWordPress(workerUrl, { network, origin }) {
  const folder = folderWith();
  const root = join(folder, "site");
  const databasePort = await startDatabase(folder);
  // Debian links in shared libraries, some of them optional and so missing.
  execFileSync("sh", [
    "-c",
    'cp -rL "$1" "$0" 2>/dev/null; test -f "$0/wp-content/plugins/akismet/akismet.php"',
    root,
    process.env.WORDPRESS_FOLDER ?? "/usr/share/wordpress",
  ]);
  mkdirSync(join(root, "wp-content/mu-plugins"));
  copyFileSync("integrations/wordpress/splogsieve.php", join(root, "wp-content/mu-plugins/splogsieve.php"));
  const constants = {};
  const pointAt = (url, more = {}) =>
    writeFileSync(
      join(root, "wp-config.php"),
      configuration({
        DB_NAME: "wordpress",
        DB_USER: "root",
        DB_PASSWORD: "",
        DB_HOST: `127.0.0.1:${databasePort}`,
        DB_CHARSET: "utf8mb4",
        ...(constants.MULTISITE ? constants : { WP_HOME: origin, WP_SITEURL: origin }),
        ...more,
        WP_HTTP_BLOCK_EXTERNAL: true,
        DISABLE_WP_CRON: true,
        AUTOMATIC_UPDATER_DISABLED: true,
        SPLOGSIEVE_URL: url,
        SPLOGSIEVE_WEBHOOK_SECRET: WEBHOOK_SECRET,
      }),
    );
  pointAt(workerUrl);

  /** Runs PHP inside WordPress, and gives what it returns. */
  const php = async (code, { before = "", path = "/" } = {}) => {
    const request = `$_SERVER['HTTP_HOST'] = '${new URL(origin).host}'; $_SERVER['REQUEST_URI'] = '${path}';`;
    const script = `${request} ${before} require '${root}/wp-load.php'; $result = (function () { ${code} })(); echo "\\n", json_encode($result);`;
    const { stdout } = await promisify(execFile)("php", [...OFFLINE, "-r", script]);
    return JSON.parse(stdout.split("\n").at(-1));
  };
  await php(
    `require ABSPATH . 'wp-admin/includes/upgrade.php'; add_filter('pre_http_request', fn() => new WP_Error()); wp_install('Test', 'admin', 'admin@site.example', false, '', '${PASSWORD}');`,
    { before: "define('WP_INSTALLING', true);" },
  );
  await php(
    "update_option('active_plugins', ['akismet/akismet.php']); update_option('comment_previously_approved', '0'); update_option('permalink_structure', '');",
  );
  if (network) {
    await php(
      `global $wpdb; require ABSPATH . 'wp-admin/includes/upgrade.php';
       foreach ($wpdb->tables('ms_global') as $name => $table) $wpdb->$name = $table;
       install_network(); populate_network(1, '${new URL(origin).host}', 'admin@site.example', 'Network', '/', false);`,
    );
    const place = { DOMAIN_CURRENT_SITE: new URL(origin).host, PATH_CURRENT_SITE: "/" };
    Object.assign(
      constants,
      { MULTISITE: true, SUBDOMAIN_INSTALL: false, SITE_ID_CURRENT_SITE: 1, BLOG_ID_CURRENT_SITE: 1 },
      place,
    );
    pointAt(workerUrl);
  }
  writeFileSync(
    join(root, "wp-content/mu-plugins/no-flood-check.php"),
    "<?php add_filter('comment_flood_filter', '__return_false', 99);",
  );
  const web = spawn("php", [...OFFLINE, "-d", "opcache.revalidate_freq=0", "-S", new URL(origin).host, "-t", root], {
    stdio: "ignore",
  });
  servers.push(web);
  await vi.waitFor(() => fetch(`${origin}/wp-login.php`), { timeout: 30_000 });

  const request = (path, fields, cookie = "", headers = {}) =>
    fetch(new URL(path, origin), {
      method: fields ? "POST" : "GET",
      body: fields && new URLSearchParams(fields),
      headers: { cookie, ...headers },
      redirect: "manual",
    });
  const signedIn = await request("/wp-login.php", { log: "admin", pwd: PASSWORD });
  const cookie = signedIn.headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
  return {
    origin,
    php,
    pointAt,
    /** Runs the plugins' scheduled events, and gives the hooks of those that they schedule in turn. */
    runEvents: (path) =>
      php(
        `$ours = function () { $found = [];
           foreach (_get_cron_array() as $time => $hooks) foreach ($hooks as $hook => $events) foreach ($events as $event)
             if (preg_match('/^splogsieve|akismet_schedule_cron_recheck/', $hook)) $found[] = [$time, $hook, $event['args']];
           return $found; };
         foreach ($ours() as [$time, $hook, $args]) { wp_unschedule_event($time, $hook, $args); do_action_ref_array($hook, $args); }
         return array_column($ours(), 1);`,
        { path },
      ),
    asVisitor: request,
    asAdmin: (path, fields, headers) => request(path, fields, cookie, headers),
  };
}
