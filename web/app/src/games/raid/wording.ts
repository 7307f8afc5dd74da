import { duration } from "../../ui/format";
import { slotName } from "./party";
import type { RaidEvent } from "./types";

/** A line for the timeline. */
export function describeEvent(event: RaidEvent | null): string | undefined {
  const { pull_started: start, pull_ended: end, say, avoidable_hit: hit, death } = event ?? {};
  if (start) return `Pull ${start.number}: ${start.encounter}`;
  if (end) return `${end.cleared ? "Cleared" : "Wiped"} at ${duration(end.time_s)}`;
  if (say) return `“${say.text}”`;
  if (hit) return `${slotName(hit.slot)} was hit by ${hit.by}`;
  return death && `${slotName(death.slot)} died to ${death.by}`;
}

/** A time that runs out. `unit` follows a number of seconds. */
export function timeLeft(seconds: number, unit = ""): string {
  return seconds > 99 ? `${Math.round(seconds / 60)}m` : `${Math.ceil(seconds)}${unit}`;
}

const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

/** Health or damage. What is above zero never reads as zero. */
export function amount(value: number): string {
  return value < 10_000
    ? `${value > 0 ? Math.max(Math.round(value), 1) : 0}`
    : COMPACT.format(value);
}
