export const VARIANTS = ["psvm", "plr"] as const;
export type Variant = (typeof VARIANTS)[number];

export function byVariant<T>(make: (variant: Variant) => T): Record<Variant, T> {
  return { psvm: make("psvm"), plr: make("plr") };
}
