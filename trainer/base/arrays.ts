export function range(length: number): number[] {
  return Array.from({ length }, (_, i) => i);
}

export function mean(values: number[]): number {
  return values.reduce((a, b) => a + b, 0) / values.length;
}
