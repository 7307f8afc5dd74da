export type Check = [holds: boolean, otherwise: string];

export function failed(checks: Check[]): string[] {
  return checks.filter(([holds]) => !holds).map(([, otherwise]) => otherwise);
}

/** A figure, and the targets that it is held to. */
export interface Measure {
  name: string;
  value: number;
  show: (value: number) => string;
  better: "higher" | "lower";
  /** The run fails if this is missed. */
  reach?: number;
  aim?: number;
}

/** NaN meets nothing. */
export function meets({ value, better }: Measure, target: number): boolean {
  return better === "higher" ? value >= target : value <= target;
}

export function missesReach(it: Measure): boolean {
  return it.reach !== undefined && !meets(it, it.reach);
}

export const MEASURE_HEAD = ["Measure", "Result", "Reach", "Aim", "Verdict"];

export function measureRow(it: Measure): string[] {
  const targets = [it.reach, it.aim].map((target) => (target === undefined ? "" : it.show(target)));
  return [it.name, it.show(it.value), ...targets, verdict(it)];
}

function verdict(it: Measure): string {
  const by = (target: number) => `${figure(Math.abs(it.value / target - 1) * 100, 2)}%`;
  if (it.reach === undefined) return "";
  if (missesReach(it)) return `Reach missed by ${by(it.reach)}`;
  if (it.aim === undefined) return "Reach met";
  return meets(it, it.aim) ? "Aim met" : `Reach met, Aim missed by ${by(it.aim)}`;
}

/** Rounds to so many significant digits, but keeps all of the whole part. */
export function figure(value: number, digits = 3): string {
  const rounded = value >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
  return rounded.toLocaleString("en-US", { maximumFractionDigits: 6 });
}

export const times = (value: number) => `${figure(value)}×`;
export const fraction = (value: number) => `1/${figure(1 / value)}`;
export const unit = (name: string) => (value: number) => `${figure(value)} ${name}`;
