import { clamp } from "../../../math";
import { forwardSpeed } from "../poses";
import { type ShapeName, shapeName, shapeOf } from "../shapes";
import type { Vehicle } from "../types";

export interface Engine {
  /** How often it fires at idle, and flat out. */
  hz: readonly [idle: number, most: number];
  gears: number;
  /** How much it lopes, from 0 to 1. */
  rough: number;
  loudness: number;
}

const FOUR: Engine = { hz: [34, 165], gears: 5, rough: 0.3, loudness: 0.7 };
const SIX: Engine = { hz: [42, 200], gears: 5, rough: 0.2, loudness: 0.7 };
const EIGHT: Engine = { hz: [36, 175], gears: 4, rough: 0.8, loudness: 0.9 };
const LIGHT_DIESEL: Engine = { hz: [29, 115], gears: 5, rough: 0.5, loudness: 0.8 };
const DIESEL: Engine = { hz: [25, 80], gears: 6, rough: 0.6, loudness: 1 };

const ENGINES: Record<ShapeName, Engine | undefined> = {
  compact: FOUR,
  sedan: SIX,
  wagon: FOUR,
  sports: { hz: [50, 300], gears: 6, rough: 0.3, loudness: 0.9 },
  muscle: { ...EIGHT, rough: 1, loudness: 1 },
  supercar: { hz: [66, 430], gears: 7, rough: 0.15, loudness: 1 },
  suv: SIX,
  buggy: { hz: [38, 210], gears: 4, rough: 0.9, loudness: 0.9 },
  van: LIGHT_DIESEL,
  truck: DIESEL,
  rig: { ...DIESEL, hz: [22, 72], gears: 8 },
  motorbike: { hz: [48, 380], gears: 6, rough: 0.4, loudness: 0.85 },
  police: EIGHT,
  taxi: FOUR,
  bus: { ...DIESEL, gears: 4 },
  ambulance: LIGHT_DIESEL,
  fire_truck: DIESEL,
  garbage_truck: DIESEL,
  pickup: EIGHT,
  limo: { ...EIGHT, rough: 0.15, loudness: 0.55 },
  scooter: { hz: [55, 240], gears: 1, rough: 0.1, loudness: 0.55 },
  ice_cream_van: LIGHT_DIESEL,
  tractor: { hz: [16, 52], gears: 3, rough: 1, loudness: 1 },
  trailer: undefined,
};

/** The share of its range of revs at which an engine takes up the next gear. */
const AFTER_SHIFT = 0.5;

export function engineOf(vehicle: Vehicle): Engine | undefined {
  return ENGINES[shapeName(vehicle)];
}

/** How fast an engine turns, from 0 at idle to 1, or a little more in a boost. */
export function revsOf(vehicle: Vehicle, { gears }: Engine): number {
  const pedal = Math.abs(vehicle.throttle);
  const pace = (Math.abs(forwardSpeed(vehicle)) * 3.6) / shapeOf(vehicle).top_speed_km_h;
  // The low gears are the shortest.
  const through = pace ** 0.8 * gears;
  const gear = Math.min(Math.floor(through), gears - 1);
  const geared = gear === 0 ? through : AFTER_SHIFT + (1 - AFTER_SHIFT) * (through - gear);
  const unloaded = pedal * (vehicle.wheelspin || vehicle.airborne ? 0.9 : 0.2);
  return clamp(Math.max(geared, unloaded), 0, 1.1) * (vehicle.boosting ? 1.08 : 1);
}
