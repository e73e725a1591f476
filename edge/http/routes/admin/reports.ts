import { compareArms } from "../../../arms/comparison.ts";
import { summarise } from "../../../moderation/summary.ts";
import { ADMIN } from "../../../moderation/team.ts";
import { required } from "../../../store/store.ts";
import { modelCard } from "../../model-card.ts";
import type { Route } from "../../route.ts";
import { jsonRoute } from "../../route.ts";
import {
  comparisonSchema,
  modelHistorySchema,
  overviewSchema,
  retrainingSchema,
  summarySchema,
} from "../../schemas/reports.ts";
import { forAdmin, forOwners, forTeam } from "./admin-route.ts";

export const reportRoutes: Route[] = [
  jsonRoute({
    ...forOwners("GET", "overview", "overview", "Who you are, the arms, and a card for each model"),
    problems: {},
    answer: overviewSchema,
    handle: ({ experiment, config }, { c }) => ({
      you: { name: c.get("moderator") as string, isAdmin: c.get("moderator") === ADMIN, blog: c.get("blog") },
      experiment: experiment.name,
      observeOnly: config.observeOnly,
      storeText: config.storeText,
      liveLearning: config.liveLearning,
      tellsHost: config.webhookUrl !== undefined,
      arms: experiment.arms.map(({ name, model, variant, weight }) => ({
        name,
        model: model.file.id,
        variant,
        weight,
      })),
      // A card has words of every blog's posts.
      models: c.get("blog") ? [] : experiment.models.map(modelCard),
    }),
  }),
  jsonRoute({
    ...forTeam("GET", "summary", "summary", "Posts by verdict over time, the backlog, corrections and warnings"),
    answer: summarySchema,
    handle: (moderation) => summarise(moderation),
  }),
  jsonRoute({
    ...forTeam("GET", "comparison", "comparison", "The arms' error rates, and which is better"),
    answer: comparisonSchema,
    handle: async ({ store, experiment }) =>
      compareArms(experiment.contestants, await required(store).readTallies(experiment.name)),
  }),
  jsonRoute({
    ...forTeam("GET", "models", "models", "When each main model was served, and what the last retraining said"),
    answer: modelHistorySchema,
    handle: ({ store }) => required(store).modelHistory(),
  }),
  jsonRoute({
    ...forAdmin("POST", "retrainings", "noteRetraining", "Keeps what `retrain` said, for the Model page"),
    body: retrainingSchema,
    answer: modelHistorySchema,
    async handle({ store, now }, { body }) {
      await required(store).noteRetraining(body, now());
      return required(store).modelHistory();
    },
  }),
];
