import { duration } from "../ui";

export const UNKNOWN = "–";

type Figure = number | null | undefined;

/** How much a figure should worry an operator. */
export type Tone = "" | "warn" | "bad";

export function toneOf(value: Figure, warn: number, bad: number): Tone {
  return (value ?? 0) >= bad ? "bad" : (value ?? 0) >= warn ? "warn" : "";
}

function known(word: (value: number) => string): (value: Figure) => string {
  return (value) => (typeof value === "number" ? word(value) : UNKNOWN);
}

export const stepTime = known((ms) => `${ms.toFixed(ms < 0.1 ? 3 : 2)} ms`);
export const roundTrip = known((ms) => `${ms} ms`);
export const percent = known((share) => `${(share * 100).toFixed(1)}%`);
export const size = known((bytes) => {
  const [unit, scale] = bytes < 1e6 ? ["kB", 1e3] : bytes < 1e9 ? ["MB", 1e6] : ["GB", 1e9];
  return `${(bytes / scale).toFixed(1)} ${unit}`;
});
export const rate = known((bytesPerS) => `${size(bytesPerS)}/s`);

/** The time of day, on a 24-hour clock. */
export const clock = (timeS: number) => new Date(timeS * 1000).toLocaleTimeString("en-GB");

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function uptime(ms: number): string {
  const [days, restS] = [Math.floor(ms / 86_400_000), (ms % 86_400_000) / 1000];
  return days > 0 ? `${count(days, "day")} ${Math.floor(restS / 3600)} h` : duration(restS);
}

export function sum<T>(items: Iterable<T>, of: (item: T) => number): number {
  return [...items].reduce((total, item) => total + of(item), 0);
}
