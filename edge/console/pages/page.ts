import type { Overview } from "../../http/schemas/reports.ts";
import type { Query } from "../state/api.ts";

export interface PageProps {
  overview: Overview;
  /** From the page's address. */
  query: Query;
}
