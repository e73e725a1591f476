/** Runs `work` once the caller has its answer, and reports its failure. */
export type Defer = (work: () => Promise<unknown>) => void;

export const reportingFailure = (work: Promise<unknown>): Promise<unknown> =>
  work.catch((error) => console.error("deferred work failed", error));
