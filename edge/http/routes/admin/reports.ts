import type { Experiment } from "../../../arms/assignment.ts";
import { compareArms } from "../../../arms/comparison.ts";
import { modelHistory } from "../../../moderation/model-history.ts";
import { summarise } from "../../../moderation/summary.ts";
import { ADMIN } from "../../../moderation/team.ts";
import { required } from "../../../store/store.ts";
import { modelCard } from "../../model-card.ts";
import type { Route } from "../../route.ts";
import { jsonRoute } from "../../route.ts";
import type { Overview } from "../../schemas/reports.ts";
import {
  comparisonSchema,
  modelHistorySchema,
  overviewSchema,
  retrainingSchema,
  summarySchema,
} from "../../schemas/reports.ts";
import { forAdmin, forOwners, forTeam } from "./admin-route.ts";

const armsOf = ({ arms }: Experiment): Overview["arms"] =>
  arms.map(({ name, model, variant, weight }) => ({ name, model: model.file.id, variant, weight }));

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
      arms: armsOf(experiment),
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
    handle: async ({ store, experiment }) => ({
      ...compareArms(experiment.contestants, await required(store).readTallies(experiment.name)),
      experiment: experiment.name,
      compared: armsOf(experiment),
    }),
  }),
  jsonRoute({
    ...forTeam("GET", "models", "models", "When each model was served, and what the last retraining said"),
    answer: modelHistorySchema,
    handle: (moderation) => modelHistory(moderation),
  }),
  jsonRoute({
    ...forAdmin("POST", "retrainings", "noteRetraining", "Keeps what `retrain` said, for the Model page"),
    body: retrainingSchema,
    answer: modelHistorySchema,
    async handle(moderation, { body }) {
      await required(moderation.store).noteRetraining(body, moderation.now());
      return modelHistory(moderation);
    },
  }),
];
