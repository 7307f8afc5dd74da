import { MathUtils } from "three";
import type { Doorway } from "../models/doorways";
import { isPerson } from "../people/activity";
import type { Entities, Player, Vehicle } from "../types";

const AT_A_DOOR: Player["stance"][] = ["jacking", "entering", "leaving", "bailing"];
const OPENS_IN_S = 0.2;
const SHUTS_IN_S = 0.45;

/** How far each vehicle's doors are open. */
export class Doors {
  /** By vehicle, a bit for each seat whose door somebody is at. */
  private readonly used = new Map<number, number>();
  private shares = new WeakMap<Vehicle, number[]>();

  wipe(): void {
    this.shares = new WeakMap();
  }

  /** Call once a frame, before {@link swing}. */
  watch(entities: Entities): void {
    this.used.clear();
    for (const it of entities.values()) {
      if (!isPerson(it) || !it.ride || !AT_A_DOOR.includes(it.stance)) continue;
      this.used.set(it.ride, (this.used.get(it.ride) ?? 0) | (1 << (it.door ?? 0)));
    }
  }

  /** Moves a vehicle's doors on, and gives each one's share from 0 to 1, or nothing if all are shut. */
  swing(vehicle: Vehicle, doors: readonly { way: Doorway }[], dtS: number): number[] | undefined {
    const [used = 0, last] = [this.used.get(vehicle.id), this.shares.get(vehicle)];
    if (used === 0 && !last && !vehicle.trunk_open) return undefined;
    const shares = doors.map(({ way }, index) => {
      const isUsed =
        way.motion === "lid"
          ? Boolean(vehicle.trunk_open)
          : way.places.some((place) => (used >> place) & 1);
      // A paused replay has no time in which to open one.
      const share = last?.[index] ?? Number(isUsed && dtS === 0);
      return MathUtils.clamp(share + (isUsed ? dtS / OPENS_IN_S : -dtS / SHUTS_IN_S), 0, 1);
    });
    if (shares.every((share) => share === 0)) return void this.shares.delete(vehicle);
    this.shares.set(vehicle, shares);
    return shares.map((share) => MathUtils.smoothstep(share, 0, 1));
  }
}
