import { clamp, scatter } from "../../../math";
import { type Lamp, ROLES } from "../models/finishes";
import type { Hub } from "../models/vehicle-model";
import { forwardSpeed } from "../poses";
import { shapeOf } from "../shapes";
import type { Vehicle } from "../types";

const FULL_HEALTH = 1000;
/** Drivers switch their lights on when it is this dark. */
const DUSK = 0.2;
/** Of a light bar. Each has four flashes, and more than three a second can set off a seizure. */
const CYCLES_PER_S = 0.75;
/** In a set of lamps, beyond those of the roles: the tail lamps are at their brightest. */
export const BRAKING = 1 << ROLES.length;

export function bitOf(lamp: Lamp): number {
  return 1 << ROLES.indexOf(lamp);
}

/** An old recording has no condition. */
export function conditionOf({ condition }: Partial<Vehicle>): Vehicle["condition"] {
  return condition ?? "sound";
}

/** From 0 to 1. A sound vehicle has some health, so one with none is from an old recording. */
export function damageOf(vehicle: Vehicle): number {
  if (conditionOf(vehicle) !== "sound") return 1;
  return vehicle.health ? clamp(1 - vehicle.health / FULL_HEALTH, 0, 1) : 0;
}

export function isRunning(vehicle: Vehicle): boolean {
  return Boolean(vehicle.driver) && conditionOf(vehicle) === "sound";
}

export function isDriven(vehicle: Vehicle, { front }: Pick<Hub, "front">): boolean {
  return !vehicle.towed_by && shapeOf(vehicle).drivetrain !== (front ? "rear" : "front");
}

/** The set of lamps that are lit. A trailer's are worked from its rig. */
export function lampsOf(vehicle: Vehicle, dark: number, clockS: number, cab = vehicle): number {
  if (conditionOf(vehicle) !== "sound") return 0;
  let lit = 0;
  if (vehicle.siren) {
    // Each colour blinks twice in its half of a cycle.
    const beat = Math.floor((clockS * CYCLES_PER_S + scatter(vehicle.id)) * 12) % 12;
    if (beat % 6 !== 2) lit |= bitOf(beat < 6 ? "red" : "blue");
  }
  if (!isRunning(cab)) return lit;
  const speed = forwardSpeed(cab);
  if (dark > DUSK) lit |= bitOf("head") | bitOf("tail") | bitOf("sign");
  if (cab.handbrake || cab.throttle * speed < -0.3) lit |= bitOf("tail") | BRAKING;
  if (cab.throttle < 0 && speed < 0) lit |= bitOf("reverse");
  return lit;
}
