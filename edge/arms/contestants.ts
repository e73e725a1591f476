// Figures belong to the model and the variant that made them, whatever the arm was called.
import { VARIANTS } from "../../shared/model/variant.ts";
import type { Stance } from "../store/records.ts";
import type { Tally } from "../store/reports.ts";

export interface Contestant {
  name: string;
  /** Its id. */
  model: string;
  variant: string;
}

/** Of each of some contestants, or undefined if they did not all judge the post. */
export type StancesOf = (tally: Tally) => Stance[] | undefined;

export const lineupEntry = ({ model, variant }: Omit<Contestant, "name">): string => `${model} ${variant}`;

/** A stored row may lack its variant, and a label its model. An arm that is named for a variant had that one. */
function judgesOf({ stances, lineup }: Tally, today: Contestant[]): (Contestant & { stance: Stance })[] {
  return Object.entries(stances).map(([name, stance]) => {
    const isVariant = (VARIANTS as readonly string[]).includes(name);
    const [model = isVariant ? "unknown" : `unknown ${name}`, variant] = lineup?.[name]?.split(" ") ?? [];
    return {
      name,
      stance,
      model,
      variant: variant ?? (isVariant ? name : (today.find((arm) => arm.name === name)?.variant ?? "")),
    };
  });
}

/** The two variants of one model are compared on every model that has had both, so that their figures add up across deploys. */
export const addsUp = ([first, second]: Contestant[]): boolean =>
  first.model === second?.model && first.variant !== second.variant;

export function stancesOf(contestants: Contestant[]): StancesOf {
  return (tally) => {
    const judges = judgesOf(tally, contestants);
    const on = (other?: string): Stance[] | undefined => {
      const found = contestants.map(({ model, variant }) =>
        judges.find((judge) => judge.model === (other ?? model) && judge.variant === variant),
      );
      return found.every((judge) => judge !== undefined) ? found.map(({ stance }) => stance) : undefined;
    };
    return on() ?? (addsUp(contestants) ? judges.map(({ model }) => on(model)).find(Boolean) : undefined);
  };
}
