/** Starts a stage of `total` steps, and returns the function that counts steps as they are done. */
export type Progress = (stage: string, total: number) => Advance;
export type Advance = (steps: number) => void;

export const silent: Progress = () => () => {};
