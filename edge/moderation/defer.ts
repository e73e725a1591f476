/** Runs `work` once the caller has its answer, and reports its failure. */
export type Defer = (work: () => Promise<unknown>) => void;
