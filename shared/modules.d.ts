declare module "tiny-segmenter" {
  export default class TinySegmenter {
    [table: `${string}__`]: Record<string, number> | number;
    ctype_(character: string): string;
    segment(text: string): string[];
  }
}

// css-tree's main entry brings the grammar of every property, which the Worker has no use for.
declare module "css-tree/parser" {
  export { parse as default } from "css-tree";
}
declare module "css-tree/utils" {
  export { ident } from "css-tree";
}

/** assembly/kernel.ts, compiled. A Worker may not compile at run time, so the build writes one loader for it and one for Node. */
declare module "#kernel" {
  const compiled: object;
  export default compiled;
}
