import { type Camera, Color, type Object3D, Vector3 } from "three";
import type { Solids } from "../../level/solids";
import { clamp } from "../../math";
import { Dust } from "../../render/dust";
import { Sight } from "../../render/sight";
import { Crates } from "./crates";
import { carModel } from "./models/car";
import type { CityEvent, Entities } from "./types";
import { TyreTracks } from "./tyre-tracks";
import { Vehicles } from "./vehicles";

/** How dark it is and how hard it rains, each from 0 to 1. */
export interface Ambience {
  dark: number;
  rain: number;
}

const FINE_DAY: Ambience = { dark: 0, rain: 0 };
const CRASH_DUST = new Color("#e0cfb0");
const point = new Vector3();

/** The vehicles and the crates. */
export class Cast {
  private readonly sight: Sight;
  private readonly dust: Dust;
  private readonly cars: Vehicles;
  private readonly crates: Crates;

  constructor(scene: Object3D, camera: Camera, ground: Solids, _signal?: AbortSignal) {
    this.sight = new Sight(camera);
    this.dust = new Dust(scene);
    this.cars = new Vehicles(scene, carModel(), ground, new TyreTracks(scene, this.dust));
    this.crates = new Crates(scene);
  }

  play({ crash }: CityEvent): void {
    // An old recording's crash may have other fields.
    if (!Array.isArray(crash?.pos)) return;
    const force = clamp((crash.strength || 0) / 20, 0.1, 1);
    this.dust.burst(
      point.fromArray(crash.pos),
      4 + force * 18,
      2 + force * 7,
      0.3 + force * 0.5,
      CRASH_DUST,
    );
  }

  /** Removes what the past has left behind. */
  wipe(): void {
    this.dust.clear();
    this.cars.wipeTracks();
  }

  /** Call after the camera has moved. */
  draw(entities: Entities, dtS: number, _ambience: Ambience = FINE_DAY): void {
    const { sight } = this;
    sight.refresh();
    for (const group of [this.cars, this.crates]) group.clear();
    for (const entity of entities.values()) {
      if (entity.kind === "crate" && sight.includes(entity.pos)) this.crates.draw(entity);
      // A skid out of sight still leaves its marks.
      if (entity.kind === "vehicle" && (entity.skid || sight.includes(entity.pos))) {
        this.cars.draw(entity, sight.distance(entity.pos), dtS);
      }
    }
    this.dust.frame(dtS);
  }
}
