import type { Label } from "../../../shared/post/post.ts";
import { areNearCopies, piecesOfLikeness } from "../../../shared/text/likeness.ts";
import type { QueueItem } from "../../http/schemas/posts.ts";

function belongsWith(first: QueueItem, item: QueueItem): boolean {
  if (first.verdict !== item.verdict || first.label !== item.label) return false;
  return (
    first.key === item.key || Boolean(first.likeness && item.likeness && areNearCopies(first.likeness, item.likeness))
  );
}

/** Each post joins a wave whose first post it resembles. A chain of slight changes would join unlike posts. */
export function wavesOf<Item extends QueueItem>(items: Item[]): Item[][] {
  const waves: Item[][] = [];
  const byPiece = new Map<string, Item[][]>();
  for (const item of items) {
    const pieces = [item.key, ...piecesOfLikeness(item.likeness ?? "")];
    const known = pieces.flatMap((piece) => byPiece.get(piece) ?? []).find(([first]) => belongsWith(first, item));
    const wave = known ?? [];
    wave.push(item);
    if (known) continue;
    waves.push(wave);
    for (const piece of pieces) byPiece.get(piece)?.push(wave) ?? byPiece.set(piece, [wave]);
  }
  return waves;
}

/** Spammers copy a real comment and add their link. So one label may not suit both the copies and the original. */
export function standingApart(wave: QueueItem[], label: Label, open?: QueueItem): QueueItem[] {
  if (label === "spam")
    return wave.some(({ promotes }) => promotes?.length) ? wave.filter(({ promotes }) => promotes?.length === 0) : [];
  const plainest = wave.find(({ promotes }) => promotes?.length === 0) ?? wave[0];
  const seen = (open && wave.includes(open) ? open : plainest).promotes;
  return seen ? wave.filter(({ promotes }) => promotes?.some((target) => !seen.includes(target))) : [];
}
