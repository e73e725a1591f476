import type { Model } from "../../shared/model/load.ts";
import { topicLeans } from "../../shared/model/topic-leans.ts";
import type { ModelCard } from "./schemas/reports.ts";

export function modelCard(model: Model): ModelCard {
  const { id, provenance, variants, partitions } = model.file;
  return {
    id,
    provenance,
    variants,
    starter: model.starter,
    words: model.space.vocabulary.words.length,
    alphas: partitions.map(({ name, psvm, plr }) => ({ partition: name, psvm: psvm.alpha, plr: plr.alpha })),
    topics: topicLeans(model),
  };
}
