export interface Ranked {
  spam: boolean;
  logOdds: number;
}

export type Point = [x: number, y: number];

/** False-positive rate against recall, from the highest threshold down. `sorted` is highest first; `weights` count each post. */
export function rocOf(sorted: Ranked[], weights?: number[]): Point[] {
  const counts: Point[] = [[0, 0]];
  let [ham, spam] = [0, 0];
  sorted.forEach((post, i) => {
    if (post.spam) spam += weights?.[i] ?? 1;
    else ham += weights?.[i] ?? 1;
    if (sorted[i + 1]?.logOdds !== post.logOdds) counts.push([ham, spam]);
  });
  return counts.map(([x, y]) => [x / ham, y / spam]);
}

export const highestFirst = <T extends Ranked>(posts: T[]): T[] => posts.toSorted((a, b) => b.logOdds - a.logOdds);
export const area = (curve: Point[]): number =>
  curve.reduce((sum, [x, y], i) => (i ? sum + ((x - curve[i - 1][0]) * (y + curve[i - 1][1])) / 2 : 0), 0);
export const recallAtOnePercent = (curve: Point[]): number => curve.findLast(([x]) => x <= 0.01)?.[1] ?? Number.NaN;

export const roc = (posts: Ranked[]): Point[] => rocOf(highestFirst(posts));

/** The chance that a spam post outscores a ham post, ties counting half. NaN without both classes. */
export const areaUnderCurve = (posts: Ranked[]): number => Math.min(1, area(roc(posts)));
