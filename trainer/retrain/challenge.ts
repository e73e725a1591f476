// Trains a new model on a server's labels and settled posts, and tests it against the verdicts that were served.
import type { Overview } from "../../edge/http/schemas/reports.ts";
import { logit } from "../../shared/base/logistic.ts";
import type { Model } from "../../shared/model/load.ts";
import { loadModel } from "../../shared/model/load.ts";
import type { CurrentModelFile } from "../../shared/model/schema.ts";
import { byVariant } from "../../shared/model/variant.ts";
import type { Label } from "../../shared/post/post.ts";
import type { Row } from "../../shared/post/row.ts";
import { postKey } from "../../shared/post/same-post.ts";
import { table } from "../base/format.ts";
import { STARTER_POSTS } from "../base/package-files.ts";
import { readRows } from "../corpus/read.ts";
import { withId } from "../fit/assemble.ts";
import type { TrainOptions } from "../fit/train.ts";
import { train } from "../fit/train.ts";
import { PRESETS } from "../prepare/settings.ts";
import type { Server } from "../server/calls.ts";
import { admin } from "../server/calls.ts";
import { withLiveLayer } from "./live-layer.ts";
import { liveLabels, OfflineFilter } from "./offline-filter.ts";
import { isUpheld, rehearse } from "./rehearse.ts";
import type { VerdictCheck } from "./served-gate.ts";
import { checkModelAlone, compareVerdicts } from "./served-gate.ts";
import type { ServedPost } from "./served-posts.ts";
import { scoredBy, settledAs, settledPosts, testedPosts } from "./served-posts.ts";
import { ownRows, withFadingStarter } from "./training-rows.ts";

export interface ChallengeOptions extends TrainOptions {
  now: number;
  falsePositiveRate?: number;
  tell(message: string): void;
}

/** As probabilities. Settled real posts include the spam that nobody reported, so the usual 0.1 may publish more of it. */
const ALLOW_BELOWS = [0.1, 0.06, 0.035, 0.02, 0.012];
const MIN_TESTED = 200;
const MIN_NEW_POSTS = 50;
/** Of the host's own, labelled or settled. With less ham, no threshold can be shown to block under 1% of it. */
const MIN_POSTS: Record<Label, number> = { spam: 30, ham: 300 };

interface Challenged {
  text: string;
  file?: CurrentModelFile;
}

interface Attempt {
  file: CurrentModelFile;
  allowBelow: number;
  /** The names of the checks that it failed. */
  failed: string;
  figures: string;
}

function allowingBelow(file: CurrentModelFile, probability: number): CurrentModelFile {
  const variants = byVariant((name) => {
    const variant = file.variants[name];
    return { ...variant, thresholds: { ...variant.thresholds, allowBelow: logit(probability) } };
  });
  return withId({ ...file, variants });
}

const stays = (why: string): Challenged => ({ text: `The model stays. ${why}` });

function lackOfPosts(rows: Row[], hasSettled: boolean): string | undefined {
  const wanted = Object.entries(MIN_POSTS).flatMap(([label, least]) => {
    const lack = least - rows.filter((row) => row.label === label).length;
    return lack > 0 ? `${lack} more ${label === "ham" ? "real" : "spam"} posts` : [];
  });
  return wanted.length > 0
    ? `It waits for ${wanted.join(" and ")}, ${hasSettled ? "labelled or settled" : "labelled"}.`
    : undefined;
}

function describe(checks: VerdictCheck[], posts: ServedPost[]): string {
  const days = [posts[0], posts[posts.length - 1]].map((post) => post?.at.slice(0, 10));
  const rows = checks.map(({ name, served, challenger, limit }) => [name, served, challenger, limit]);
  return `On ${posts.length} posts from ${days[0]} to ${days[1]}:\n${table([["", "served", "new", "limit"], ...rows])}`;
}

/** With a `file` if that should replace `inService`. */
export async function challenge(
  server: Server,
  inService: Model,
  corpus: Row[],
  options: ChallengeOptions,
): Promise<Challenged> {
  const fileId = inService.file.id;
  const { observeOnly, storeText, liveLearning, arms } = await admin<Overview>(server, "overview");
  // After a rollback or a deploy by hand, another model is in service than the file's.
  const own = arms.filter(({ model }) => model === fileId);
  const { model: id, variant } = (own.length > 0 ? own : arms).reduce((most, arm) =>
    arm.weight > most.weight ? arm : most,
  );
  if (id !== fileId) options.tell(`The file holds model ${fileId}, but ${server.url} serves ${id}.`);
  if (!storeText)
    return stays(
      "With storeText off the log has no text, so there are no settled posts, and none to test a new model on. Use `train` and `compare`.",
    );
  const scored = await scoredBy(server, id, MIN_NEW_POSTS);
  if (scored < MIN_NEW_POSTS)
    return stays(`It has scored only ${scored} posts, and is not replaced before ${MIN_NEW_POSTS}.`);
  const logged = await testedPosts(server, options.now, MIN_TESTED);
  if (logged.length < MIN_TESTED)
    return stays(
      `A new one is tested on ${MIN_TESTED} logged posts that are at least two days old, and there are ${logged.length}.`,
    );

  // Where no verdict is acted on, nobody has cause to contest one.
  const settled = observeOnly ? [] : await settledPosts(server, options.now);
  const labels = liveLabels(corpus);
  const [cut, testedKeys] = [logged[0].at, new Set(logged.map(({ key }) => key))];
  const later = new Set(labels.flatMap(({ row, at }) => (at >= Date.parse(cut) ? row : [])));
  const served = new OfflineFilter(inService, [variant]);
  const upheld = (posts: ServedPost[]): ServedPost[] =>
    posts.filter((post) => !liveLearning || !settledAs(post) || isUpheld(served, post));
  for (const label of labels) if (!later.has(label.row)) served.learn(label);
  const earlier = ownRows(
    corpus.filter((row) => !later.has(row) && !testedKeys.has(postKey(row))),
    upheld(settled.filter(({ at, key }) => at < cut && !testedKeys.has(key))),
  );
  for (const label of labels) if (later.has(label.row)) served.learn(label);
  // An allowed post stays in the test, or a run of wrong labels could take away the very posts that would show it up.
  const tested = logged.filter((post) => post.verdict !== "spam" || upheld([post]).length > 0);
  const lack = lackOfPosts(earlier, !observeOnly);
  if (lack) return stays(observeOnly ? `${lack} With observeOnly on, no post settles.` : lack);

  const starter = await readRows([STARTER_POSTS]);
  const settings = {
    ...PRESETS.default,
    falsePositiveRate: options.falsePositiveRate,
  };
  /** At the first of `allowBelows` that passes, or else at the first. */
  const attempt = async (rows: Row[], allowBelows: number[]): Promise<Attempt> => {
    const trained = withLiveLayer(await train(withFadingStarter(rows, starter), settings, options), rows, starter);
    const attempts: Attempt[] = [];
    for (const allowBelow of allowBelows) {
      const file = allowingBelow(trained, allowBelow);
      const filter = new OfflineFilter(loadModel(file), [variant]);
      const alone = tested.map(({ post }) => filter.result(post, [], false).verdict);
      const verdicts = liveLearning ? rehearse(filter, labels, tested) : alone;
      const checks = [...compareVerdicts(tested, verdicts), checkModelAlone(tested, alone)];
      const failed = checks.filter(({ challenger, limit }) => challenger > limit).map(({ name }) => name);
      attempts.push({ file, allowBelow, failed: failed.join(" and "), figures: describe(checks, tested) });
      if (failed.length === 0) break;
    }
    return attempts.find(({ failed }) => !failed) ?? attempts[0];
  };
  const challenger = await attempt(earlier, ALLOW_BELOWS);
  if (challenger.failed) return stays(`A new one would have had more ${challenger.failed}. ${challenger.figures}`);
  const { file, failed, figures } = await attempt(ownRows(corpus, upheld(settled)), [challenger.allowBelow]);
  if (failed)
    return stays(
      `A new one passed, but with the latest labels too it had more ${failed}. Check those labels. ${figures}`,
    );
  return {
    file,
    text: `Model ${file.id} replaces ${id}, since a model of the earlier posts did no worse than what was served. ${challenger.figures}`,
  };
}
