import { range } from "./arrays.ts";

/** Numbers joined into clusters, each of which is known by its lowest (union-find). */
export class Clusters {
  private readonly parents: number[];

  constructor(count: number) {
    this.parents = range(count);
  }

  firstOf(member: number): number {
    const { parents } = this;
    let first = member;
    while (parents[first] !== first) first = parents[first] = parents[parents[first]];
    return first;
  }

  join(a: number, b: number): void {
    const firsts = [this.firstOf(a), this.firstOf(b)];
    this.parents[Math.max(...firsts)] = Math.min(...firsts);
  }
}
