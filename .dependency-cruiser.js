// Imports run one way down each list. docs/architecture.md says what each folder is for.
const LAYERS = {
  shared: ["scoring", "live", "model", "features", "promotion", "text", "markup", "post", "wasm", "base"],
  edge: ["cloudflare", "node", "akismet", "http", "webhook", "moderation", "arms", "store", "settings"],
  trainer: [
    ...["cli", "cloudflare", "replay", "retrain", "server", "evaluate", "replicate", "report"],
    ...["fit", "prepare", "lda", "linear", "corpus", "base"],
  ],
};

const RUNTIMES = ["edge/cloudflare", "edge/node"];

const rule = (name, from, to) => ({ name, severity: "error", from, to });

/** A folder may import itself and those after it, so one that is not listed may not be imported at all. */
const downward = Object.entries(LAYERS).flatMap(([root, layers]) => [
  ...layers.map((layer, i) =>
    rule(
      `${root}-${layer}-imports-only-downward`,
      { path: `^${root}/${layer}/` },
      // A runtime's entry also takes the app and its jobs, which lie between the folders.
      {
        path: RUNTIMES.includes(`${root}/${layer}`) ? `^${root}/[^/]+/` : `^${root}/`,
        pathNot: `^${root}/(${layers.slice(i).join("|")})/`,
      },
    ),
  ),
  rule(`${root}-folder-is-in-the-layout`, { path: `^${root}/[^/]+/`, pathNot: `^${root}/(${layers.join("|")})/` }, {}),
]);

export default {
  forbidden: [
    rule("no-cycle", {}, { circular: true }),
    ...downward,
    rule("shared-stands-alone", { path: "^shared/" }, { path: "^(edge|trainer|integrations)/" }),
    rule(
      "workerd-has-no-node-modules",
      { path: "^(shared|edge)/", pathNot: "^edge/node/" },
      { dependencyTypes: ["core"] },
    ),
    rule("workerd-has-no-sqlite-file", { path: "^edge/", pathNot: "^edge/node/" }, { path: "^edge/node/" }),
    rule("sql-stays-behind-the-store", { pathNot: "^edge/store/" }, { path: "^edge/store/sql/" }),
    rule("edge-needs-only-shared", { path: "^edge/" }, { path: "^(trainer|integrations)/" }),
    rule("client-needs-only-shared", { path: "^integrations/" }, { path: "^(edge|trainer)/" }),
    rule("source-needs-no-test", {}, { path: "^test/" }),
    rule("no-http-below-http", { path: "^edge/(moderation|arms|store|settings)/" }, { path: "^node_modules/hono/" }),
    rule(
      "trainer-takes-no-routes",
      { path: "^trainer/" },
      { path: "^edge/", pathNot: "^edge/(node|moderation|arms|store|settings)/|^edge/http/schemas/" },
    ),
  ],
  options: {
    // TypeScript 7 has no API to parse with. swc also sees imports of types.
    parser: "swc",
    doNotFollow: { path: "node_modules" },
    // It cannot parse JSX this way, so biome.json has the rules for the console.
    exclude: { path: ["^edge/console/", "/assembly/", "^dist/", "\\.d\\.ts$", "^edge/worker\\.js$"] },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
