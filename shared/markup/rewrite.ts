// `String.replace` and `join` hold every match at once, which for a hostile 2 MB post is over 100 MB.

const MAX_PENDING = 4096;

/** A copy of `source` with stretches replaced, from left to right. */
export class Rewriter {
  private readonly source: string;
  private done = "";
  private pending: string[] = [];
  private copied = 0;

  constructor(source: string) {
    this.source = source;
  }

  replace(start: number, end: number, text: string): void {
    this.pending.push(this.source.slice(this.copied, start), text);
    this.copied = end;
    if (this.pending.length < MAX_PENDING) return;
    this.done += this.pending.join("");
    this.pending = [];
  }

  finish(): string {
    return this.done + this.pending.join("") + this.source.slice(this.copied);
  }
}

/** As `source.replace(pattern, …)`, for a global pattern. */
export function rewrite(source: string, pattern: RegExp, replacement: (match: RegExpExecArray) => string): string {
  if (source.search(pattern) < 0) return source;
  const rewriter = new Rewriter(source);
  for (const match of source.matchAll(pattern))
    rewriter.replace(match.index, match.index + match[0].length, replacement(match));
  return rewriter.finish();
}
