declare module "tiny-segmenter" {
  export default class TinySegmenter {
    [table: `${string}__`]: Record<string, number> | number;
    ctype_(character: string): string;
    segment(text: string): string[];
  }
}
