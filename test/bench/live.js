import { controlledClientOf } from "../support/client.js";
import { inspectorOf } from "../support/inspector.js";
import { storeManyLabels } from "../support/many-labels.js";
import { startWorkerdCluster } from "../support/workerd-cluster.js";
import { median, modelOf, report, textsOfSize } from "./measure.js";

const LABELS = 20_000;
/** Nearly as many as may follow a snapshot. */
const CHANGES = 50;
const ISOLATES = 15;

/** What the first request and the first label cost a new isolate, deferred work included. */
export async function live(bench) {
  const spent = { "first request": [], "first feedback call": [] };
  for (const content of textsOfSize(bench.test, 3500, ISOLATES)) {
    const cluster = await startWorkerdCluster([{ model: modelOf(bench) }], { inspectorPort: 0 });
    await storeManyLabels(cluster.driver, LABELS, CHANGES, { model: modelOf(bench).id });
    const isolate = controlledClientOf(cluster.origins[0]);
    const inspector = await inspectorOf(cluster.miniflare, "isolate0");
    const measure = async (name, request) => {
      let [answer, rows] = [];
      const ms = await inspector.milliseconds(async () => {
        answer = await request();
        rows = await isolate.control();
      });
      spent[name].push({ ms, ...rows });
      return answer;
    };
    const { decision, logOdds } = await measure("first request", () => isolate.score({ blog: "b.example", content }));
    await measure("first feedback call", () => isolate.feedback({ decision, label: logOdds > 0 ? "ham" : "spam" }));
    inspector.close();
    await cluster.stop();
  }
  for (const [name, runs] of Object.entries(spent)) {
    const [ms, read, written] = ["ms", "rowsRead", "rowsWritten"].map((key) => runs.map((run) => run[key]));
    report(
      `${name}, with ${LABELS} labels`,
      `median ${median(ms).toFixed(1)} ms, most ${Math.max(...ms).toFixed(1)}; ${Math.max(...read)} rows read, ${Math.max(...written)} written`,
    );
  }
}
