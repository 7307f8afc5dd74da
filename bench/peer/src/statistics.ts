export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The value that this share of `values` is at or under. */
export function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).toSorted()[Math.ceil(values.length * share) - 1] ?? NaN;
}
