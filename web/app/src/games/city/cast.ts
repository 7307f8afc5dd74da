import { type Camera, Matrix4, type Object3D, type Vector3 } from "three";
import type { Solids } from "../../level/solids";
import { Sight } from "../../render/sight";
import { Crates } from "./crates";
import { burst } from "./effects/bursts";
import { Fumes } from "./effects/fumes";
import { Gunfire } from "./effects/gunfire";
import { Lights } from "./effects/lights";
import { Particles } from "./effects/particles";
import { Projectiles } from "./effects/projectiles";
import { Sprites } from "./effects/sprites";
import { TyreTracks } from "./effects/tyre-tracks";
import { Waters } from "./effects/waters";
import { deedOf, happeningOf, shotOf } from "./happenings";
import { modelOf } from "./models/fleet";
import { shapeName } from "./shapes";
import type { Sound } from "./sound/bangs";
import { Soundscape } from "./sound/soundscape";
import type { CityEvent, Entities, Vehicle } from "./types";
import { modelPose, type Placed } from "./vehicles/placed";
import { lampsOf } from "./vehicles/state";
import { Vehicles } from "./vehicles/vehicles";

/** How dark it is and how hard it rains, each from 0 to 1. */
export interface Ambience {
  dark: number;
  rain: number;
}

/** The entity that an event is shown on, and the muzzle of any gun that it is drawn with. */
export interface Shown {
  on: number;
  entities: Entities;
  muzzle?: Vector3 | undefined;
}

const FINE_DAY: Ambience = { dark: 0, rain: 0 };
/** A vehicle this near is drawn even out of sight, for its marks, its smoke and its beams. */
const NEAR_M = 40;
/** Further off, only a fire's smoke is worth its particles. */
const FUMES_RANGE = 150;
const pose = new Matrix4();

/** The vehicles, the crates and the shots, with all that they give off, and the city's sound. */
export class Cast {
  private readonly sight: Sight;
  private readonly sprites: Sprites;
  private readonly particles = new Particles();
  private readonly tracks: TyreTracks;
  private readonly fumes: Fumes;
  private readonly lights: Lights;
  private readonly vehicles: Vehicles;
  private readonly crates: Crates;
  private readonly gunfire: Gunfire;
  private readonly projectiles: Projectiles;
  private readonly sound: Soundscape | undefined;
  private clockS = 0;

  /** The level must be in the scene already. There is sound until `signal` aborts, and none without it. */
  constructor(scene: Object3D, camera: Camera, ground: Solids, signal?: AbortSignal) {
    const waters = new Waters(scene);
    this.sight = new Sight(camera);
    this.sprites = new Sprites(scene);
    this.tracks = new TyreTracks(scene, this.particles, waters);
    this.fumes = new Fumes(this.particles, this.sprites, waters);
    this.lights = new Lights(scene, camera.position, ground, this.sprites);
    this.vehicles = new Vehicles(scene, ground, this.tracks);
    this.crates = new Crates(scene);
    this.gunfire = new Gunfire(scene, camera.position, ground, this.particles);
    this.projectiles = new Projectiles(scene, this.particles, this.sprites);
    this.sound = signal && new Soundscape(camera, signal);
  }

  play(event: CityEvent, shown?: Shown): void {
    const shot = shotOf(event);
    if (shot) {
      this.gunfire.fire(shot, shown?.muzzle);
      return this.sound?.play({ name: shot.weapon, pos: shot.from, force: 1 });
    }
    const happening = happeningOf(event) ?? (shown && deedOf(event, shown.on, shown.entities));
    if (!happening) return;
    burst(this.particles, happening);
    this.sound?.play(happening);
  }

  /** Plays a sound that only this player hears. */
  cue(sound: Sound): void {
    this.sound?.cue(sound);
  }

  /** Removes what the past has left behind. */
  wipe(): void {
    this.particles.clear();
    this.tracks.clear();
    this.vehicles.wipe();
    this.gunfire.clear();
    this.sound?.wipe();
  }

  /** Call after the camera has moved. */
  draw(entities: Entities, dtS: number, { dark, rain }: Ambience = FINE_DAY): void {
    const { sight } = this;
    this.clockS += dtS;
    this.tracks.rain = rain;
    sight.refresh();
    for (const group of [this.sprites, this.lights, this.crates, this.projectiles]) group.clear();
    this.vehicles.begin(entities);
    this.particles.draw(this.sprites, dtS, dark);
    this.gunfire.draw(dtS);
    for (const entity of entities.values()) {
      if (entity.kind === "projectile") this.projectiles.draw(entity, this.clockS);
      if (entity.kind === "crate" && sight.includes(entity.pos)) this.crates.draw(entity);
      if (entity.kind === "vehicle") this.drawVehicle(entity, entities, dtS, dark);
    }
    this.sound?.follow(entities, dtS, rain);
  }

  private drawVehicle(vehicle: Vehicle, entities: Entities, dtS: number, dark: number): void {
    const distance = this.sight.distance(vehicle.pos);
    const leavesTraces = vehicle.skid || vehicle.burning;
    if (distance > NEAR_M && !leavesTraces && !this.sight.includes(vehicle.pos)) return;
    const rig = entities.get(vehicle.towed_by);
    const placed: Placed = {
      vehicle,
      model: modelOf(shapeName(vehicle)),
      pose: modelPose(vehicle, pose),
      distance,
      lamps: lampsOf(vehicle, dark, this.clockS, rig?.kind === "vehicle" ? rig : vehicle),
    };
    this.vehicles.draw(placed, dtS);
    this.lights.draw(placed, dark);
    if (distance < FUMES_RANGE || vehicle.burning) this.fumes.draw(placed, this.clockS, dtS);
  }
}
