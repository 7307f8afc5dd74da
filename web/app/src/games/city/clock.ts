import type { Vector } from "@tickhost/sdk";
import { clamp } from "../../math";
import type { Conditions } from "../../render/lighting";
import type { Entities } from "./types";

const MINUTES_A_DAY = 24 * 60;
/** Each part of the weather is sent as so many steps. */
const STEPS = 64;
const SLIGHTEST_FALL = 0.05;

const twoDigits = (value: number) => `${value}`.padStart(2, "0");
const share = (steps = 0) => clamp(steps / STEPS, 0, 1);

/** A fall that is too slight to name is not drawn either. */
const fall = (steps = 0) => (share(steps) > SLIGHTEST_FALL ? share(steps) : 0);

/** The room's time of day and its weather, if the room has a clock. */
export function conditionsOf(entities: Entities): Conditions | undefined {
  for (const entity of entities.values()) {
    if (entity.kind !== "clock") continue;
    return {
      hour: (Math.floor(entity.minute) % MINUTES_A_DAY) / 60,
      cloud: share(entity.cloud),
      rain: fall(entity.rain),
      snow: fall(entity.snow),
      wet: share(entity.wet),
      snowCover: share(entity.snow_cover),
    };
  }
  return undefined;
}

/** Where an alarm was raised, while it sounds. */
export function alarmOf(entities: Entities): Vector | undefined {
  for (const it of entities.values()) if (it.kind === "clock" && it.alarm) return it.alarm_pos;
  return undefined;
}

/** Such as `09:05`. */
export function timeOfDay({ hour }: Conditions): string {
  const minute = Math.round(hour * 60);
  return `${twoDigits(Math.floor(minute / 60))}:${twoDigits(minute % 60)}`;
}

/** What falls, or else the sky and anything on the roads that a driver should know of. */
export function weatherName({ cloud, rain, snow, wet, snowCover }: Conditions): string {
  if (snow > Math.max(rain, SLIGHTEST_FALL)) return "Snow";
  if (rain > SLIGHTEST_FALL) return rain >= 0.75 ? "Downpour" : "Rain";
  const sky = cloud > 0.35 ? "Overcast" : "Clear";
  if (snowCover > 0.2) return `${sky}, snowy roads`;
  return wet > 0.2 ? `${sky}, wet roads` : sky;
}
