// A host whose days pass as fast as its posts can be scored.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { configSchema } from "../../edge/settings/config.ts";
import { DAY } from "../../shared/base/time.ts";
import { validate } from "../../shared/base/validate.ts";
import { loadModel } from "../../shared/model/load.ts";
import { startInProcess } from "../../trainer/replay/in-process.ts";
import { MODERATORS } from "../../trainer/replay/moderators.ts";
import { retrain } from "../../trainer/retrain/retrain.ts";
import { admin } from "../../trainer/server/calls.ts";
import { splicedPosts } from "./corpus.js";
import { folderWith, modelJson } from "./data.js";

const START = Date.parse("2030-01-01T00:00:00Z");

/** Each is from a blog of its own. */
export const postsOfDay = (day, count = 300) =>
  splicedPosts(count, day).map((post) => ({ ...post, blog: `${post.id}.example` }));

export async function startHost(modelPath, config = {}) {
  const folder = folderWith();
  const files = { corpus: join(folder, "corpus.jsonl"), model: join(folder, "model.json") };
  copyFileSync(modelPath, files.model);
  const served =
    (file = modelJson(files.model), model = loadModel(file)) =>
    () =>
      model;
  const host = await startInProcess(validate(configSchema, config), served(), START);
  let days = 0;
  return {
    ...host,
    files,
    admin: (...call) => admin(host.server, ...call),
    undo: (action) =>
      host.server.fetch(`http://replay/v1/admin/labels/${action}`, {
        method: "DELETE",
        headers: { Authorization: "Bearer replay" },
      }),
    deploy: (file) => host.useModels(served(file)),
    /** A day's posts, and then a lifelike moderator's labels. */
    async passDay(posts = postsOfDay(days + 1)) {
      const labels = [];
      for (const [i, post] of posts.entries()) {
        const { verdict, decision } = await host.score(post, START + (days + i / posts.length) * DAY);
        const label = MODERATORS.lifelike.label(post, verdict, 1000 * days + i);
        if (label) labels.push({ decision, post, label });
      }
      days++;
      await host.label(labels);
    },
    async night() {
      const outcome = await retrain(host.server, { ...files, now: START + days * DAY, tell() {} });
      if (outcome.replaced) await host.useModels(served());
      return outcome;
    },
  };
}
