import { hashFraction } from "../../shared/base/hash.ts";
import { FieldError } from "../../shared/base/validate.ts";
import type { Model } from "../../shared/model/load.ts";
import { ModelError } from "../../shared/model/load.ts";
import type { Variant } from "../../shared/model/variant.ts";
import type { Post } from "../../shared/post/post.ts";
import { writerOrText } from "../../shared/post/writer.ts";
import type { Config } from "../settings/config.ts";
import type { Lineup } from "../store/records.ts";
import type { Contestant } from "./contestants.ts";
import { lineupEntry } from "./contestants.ts";

export interface Arm {
  name: string;
  model: Model;
  variant: Variant;
  weight: number;
  /** Names its weights in the live layer. */
  table: string;
}

export class Experiment {
  readonly name: string;
  readonly arms: Arm[];
  readonly models: Model[];
  /** The one that retraining replaces, or the first arm's if no arm has that. */
  readonly mainModel: Model;
  /** The ids of those that answer callers, and are not only shadows. */
  readonly servedModels: string[];
  /** The one that serves the most posts. */
  readonly mainArm: Arm;
  readonly contestants: Contestant[];
  readonly lineup: Lineup;

  /** `modelOf` gives the model in a named file, or the main model. */
  constructor(
    { experiment, arms }: Pick<Config, "experiment" | "arms">,
    modelOf: (file: string | undefined) => Model | undefined,
  ) {
    this.name = experiment;
    this.arms = arms.map((arm) => {
      const model = modelOf(arm.model);
      if (!model)
        throw new ModelError(
          `the arm "${arm.name}" needs the model "${arm.model}". Import it, and pass it in \`models\` under that name.`,
        );
      return { ...arm, model, table: lineupEntry({ model: model.file.id, variant: arm.variant }) };
    });
    this.models = [...new Set(this.arms.map(({ model }) => model))];
    this.mainModel = this.models.find((model) => model === modelOf(undefined)) ?? this.models[0];
    this.servedModels = [
      ...new Set(this.arms.flatMap(({ model, weight }) => (weight > 0 ? model.file.id : []))),
    ].sort();
    this.mainArm = this.arms.reduce((most, arm) => (arm.weight > most.weight ? arm : most));
    this.contestants = this.arms.map(({ name, model, variant }) => ({ name, model: model.file.id, variant }));
    this.lineup = Object.fromEntries(this.contestants.map((arm) => [arm.name, lineupEntry(arm)]));
  }

  /** The arm that the caller asked for, by its name or its variant, or else the one that the writer falls in. */
  armFor(post: Post, requested?: string): Arm {
    const { arms } = this;
    if (requested !== undefined) {
      const arm = arms.find(({ name }) => name === requested) ?? arms.find(({ variant }) => variant === requested);
      if (!arm) throw new FieldError("variant", `must be one of ${arms.map(({ name }) => name).join(", ")}`);
      return arm;
    }
    const served = arms.filter(({ weight }) => weight > 0);
    if (served.length === 1) return served[0];
    let left = hashFraction(`${this.name} ${writerOrText(post)}`) * served.reduce((sum, { weight }) => sum + weight, 0);
    return (
      served.find(({ weight }) => {
        left -= weight;
        return left < 0;
      }) ?? served[0]
    );
  }
}
