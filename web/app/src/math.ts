export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** The share of a gap that closes in `dtS`, the same at any frame rate. */
export function easing(ratePerS: number, dtS: number): number {
  return 1 - Math.exp(-ratePerS * dtS);
}

/** The shortest turn from one angle to another. */
export function turnBetween(from: number, to: number): number {
  return Math.atan2(Math.sin(to - from), Math.cos(to - from));
}

/** A number from 0 up to 1 that depends only on its arguments, so every player sees the same. */
export function scatter(a: number, b = 0): number {
  const wave = Math.sin(a * 12.9898 + b * 78.233 + 1) * 43758.5453;
  return wave - Math.floor(wave);
}

/** An item of a list that is not empty. The index is floored, and wraps around. */
export function cycle<T>(items: readonly T[], index: number): T {
  return items[Math.abs(Math.floor(index)) % items.length]!;
}
