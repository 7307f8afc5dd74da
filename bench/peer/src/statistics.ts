export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The value that this share of `values` is at or under. */
export function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).toSorted()[Math.ceil(values.length * share) - 1] ?? NaN;
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

/** The item with the median `key`, so that figures which are shown together are of one run. */
export function medianBy<T>(items: readonly T[], key: (item: T) => number): T {
  return items.toSorted((a, b) => key(a) - key(b))[Math.ceil(items.length / 2) - 1]!;
}

export interface Spread {
  p50: number;
  p99: number;
  max: number;
}

export function spread(values: readonly number[]): Spread {
  return { p50: median(values), p99: quantile(values, 0.99), max: quantile(values, 1) };
}
