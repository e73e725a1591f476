// Where Cloudflare keeps the database and the bucket. Both are fixed when they are created.
export const LOCATIONS = ["weur", "eeur", "apac", "oc", "wnam", "enam"] as const;
export const JURISDICTIONS = ["eu", "fedramp"] as const;

export interface Placement {
  /** A hint. */
  location?: string;
  /** A guarantee, which takes the hint's place. */
  jurisdiction?: string;
}

export function placementFlags({ location, jurisdiction }: Placement): string[] {
  if (jurisdiction) return ["--jurisdiction", jurisdiction];
  return location ? ["--location", location] : [];
}
