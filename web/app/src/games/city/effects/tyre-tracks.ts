import { type Object3D, Vector3 } from "three";
import { SkidMarks } from "../../../render/skid-marks";
import { groundSpeed } from "../poses";
import type { Vehicle } from "../types";
import type { Placed } from "../vehicles/placed";
import { isDriven } from "../vehicles/state";
import type { Particles } from "./particles";
import { MIST, SPARKS, TYRE_SMOKE } from "./species";
import type { Waters } from "./waters";

const SHORTEST_MARK = 0.4;
/** A longer step is a reset or a correction, and not a slide. */
const LONGEST_MARK = 8;
const PUFFS_PER_S = 22;
/** From this speed a bare rim strikes sparks, and a tyre lifts water. */
const BRISK_M_S = 7;
const carried = new Vector3();

/** What tyres leave behind: marks, smoke, the mist off a wet road, and a flat one's sparks. */
export class TyreTracks {
  /** From 0 to 1. */
  rain = 0;
  private readonly marks: SkidMarks;
  private ends = new WeakMap<Vehicle, (Vector3 | undefined)[]>();

  constructor(
    parent: Object3D,
    private readonly particles: Particles,
    private readonly waters: Waters,
  ) {
    this.marks = new SkidMarks(parent);
  }

  clear(): void {
    this.marks.clear();
    this.ends = new WeakMap();
  }

  /** Call each frame for each wheel, with where it meets the ground if it does. */
  follow(
    { vehicle, model }: Placed,
    wheel: number,
    contact: Vector3 | undefined,
    dtS: number,
  ): void {
    const hub = model.hubs[wheel]!;
    const slides = (vehicle.skid && !hub.front) || (vehicle.wheelspin && isDriven(vehicle, hub));
    const isBrisk = groundSpeed(vehicle) > BRISK_M_S;
    const [grinds, mists] = [isBrisk && vehicle.flats & hub.flatBits, isBrisk && this.rain > 0];
    const isDry = contact && (slides || grinds || mists) && !this.waters.surfaceOver(contact);
    this.mark(vehicle, wheel, isDry && slides ? contact : undefined);
    if (!isDry) return;
    const puffs = PUFFS_PER_S * dtS;
    carried.fromArray(vehicle.vel).multiplyScalar(0.35);
    if (slides)
      this.particles.trail(TYRE_SMOKE, contact, puffs * (1 - this.rain * 0.8), 1, carried);
    if (mists && !hub.front) this.particles.trail(MIST, contact, puffs * this.rain, 1, carried);
    if (grinds) this.particles.trail(SPARKS, contact, puffs, 0.5, carried);
  }

  /** Carries a wheel's track on to a point, or ends it. */
  private mark(vehicle: Vehicle, wheel: number, to: Vector3 | undefined): void {
    const ends = this.ends.get(vehicle) ?? [];
    this.ends.set(vehicle, ends);
    const end = ends[wheel];
    if (end && to) {
      const length = end.distanceTo(to);
      if (length < SHORTEST_MARK) return;
      if (length < LONGEST_MARK) this.marks.lay(end, to);
    }
    ends[wheel] = to?.clone();
  }
}
