import type { Entities } from "./types";

const MINUTES_A_DAY = 24 * 60;

const twoDigits = (value: number) => `${value}`.padStart(2, "0");

/** The room's time of day, such as `09:05`, if the room has a clock. */
export function timeOfDay(entities: Entities): string | undefined {
  for (const entity of entities.values()) {
    if (entity.kind !== "clock") continue;
    const minute = Math.floor(entity.minute) % MINUTES_A_DAY;
    return `${twoDigits(Math.floor(minute / 60))}:${twoDigits(minute % 60)}`;
  }
  return undefined;
}
