// The live layer that a model file comes with, so that a server has only later labels to learn.
import { MAX_RELEARNT } from "../../edge/store/records.ts";
import { LIVE_BUCKETS } from "../../shared/live/live-vector.ts";
import { loadModel } from "../../shared/model/load.ts";
import { quantise } from "../../shared/model/quantise.ts";
import type { CurrentModelFile } from "../../shared/model/schema.ts";
import { byVariant, VARIANTS } from "../../shared/model/variant.ts";
import type { Row } from "../../shared/post/row.ts";
import { seededRandom, shuffle } from "../base/random.ts";
import { encode, withId } from "../fit/assemble.ts";
import { inOrder, liveLabels, OfflineFilter } from "./offline-filter.ts";
import type { OwnRow } from "./training-rows.ts";

/** In log-odds, against 10 for a label. Labels are the hardest posts, so steps from them alone also move ordinary ones. */
const SETTLED_MARGIN = 9;
/** Enough to keep the starter's ham allowed and its spam held. */
const STARTER_MARGINS = { ham: 6.5, spam: 2 };

/**
 * With what the live layer makes of the labels and settled posts among `rows`. The `starter` posts are spread among those.
 * Without them, a host whose English posts are all spam would learn to block English.
 */
export function withLiveLayer(file: CurrentModelFile, rows: OwnRow[], starter: Row[] = []): CurrentModelFile {
  const labels = liveLabels(rows).slice(-MAX_RELEARNT);
  const settled = rows.flatMap((row) =>
    row.settledAt === undefined ? [] : { row, at: row.settledAt, margin: SETTLED_MARGIN },
  );
  const own = inOrder([...labels, ...settled]);
  if (own.length === 0) return file;
  const others = shuffle([...starter], seededRandom(1)).map((row, i, { length }) => ({
    row,
    at: own[Math.floor(((i + 1) / length) * (own.length - 1))].at,
    margin: STARTER_MARGINS[row.label ?? "ham"],
  }));
  const filter = new OfflineFilter(loadModel(file), VARIANTS);
  // The counts of spam steps say what kind of spam the host gets, so the starter's stay out of them.
  const counts = byVariant(() => ({ spam: 0, promoting: 0 }));
  const isOwn = new Set(own);
  for (const label of inOrder([...own, ...others])) {
    const steps = filter.learn(label);
    for (const { variant, size, promotes } of isOwn.has(label) ? steps : []) {
      counts[variant].spam += Number(size > 0);
      counts[variant].promoting += Number(size > 0 && promotes === true);
    }
  }
  const tables = byVariant((variant) => {
    const { weights, steps } = filter.tableOf(variant);
    return {
      weights: encode(quantise(weights ?? new Float32Array(LIVE_BUCKETS))),
      steps: { ...steps, ...counts[variant] },
    };
  });
  return withId({ ...file, live: { through: labels.at(-1)?.at ?? 0, ...tables } });
}
