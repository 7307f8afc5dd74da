import {
  BoxGeometry,
  Color,
  Matrix4,
  MeshBasicMaterial,
  type Object3D,
  Quaternion,
  Vector3,
} from "three";
import { Instances } from "../../../render/instances";
import type { Obstacles } from "../../../render/chase-camera";
import { ARMS } from "../combat/weapons";
import type { Shot } from "../happenings";
import type { Particles } from "./particles";
import { DUST, GUN_SMOKE, MUZZLE_FLAME, MUZZLE_FLASH, SPARKS } from "./species";

const MOST_TRACERS = 256;
const TRACER_S = 0.12;
/** A tracer's width for each metre that it is from the camera, so that a far one still shows. */
const WIDTH_RAD = 0.0022;
const [BULLET, DART] = [new Color("#ffe9a0"), new Color("#7ff0e0")];
const AHEAD = new Vector3(0, 0, 1);
const [pose, turn] = [new Matrix4(), new Quaternion()];
const [at, along, size] = [new Vector3(), new Vector3(), new Vector3()];

/** The way of each pellet: one in the middle, and the others in a ring. */
export function pelletWays(way: Vector3, count: number, spreadRad: number): Vector3[] {
  const side = new Vector3(way.z, 0, -way.x);
  if (side.lengthSq() < 1e-6) side.x = 1;
  side.setLength(spreadRad);
  return Array.from({ length: count }, (_, index) => {
    if (index === 0) return way.clone();
    const offset = side.clone().applyAxisAngle(way, (index * 2 * Math.PI) / (count - 1));
    return offset.add(way).normalize();
  });
}

/** What a shot is seen by: its flash, its tracers, and what they knock up. */
export class Gunfire {
  private readonly streaks: Instances;
  private tracers: { from: Vector3; to: Vector3; color: Color; age: number }[] = [];

  constructor(
    parent: Object3D,
    private readonly eye: Vector3,
    private readonly level: Obstacles,
    private readonly particles: Particles,
  ) {
    const material = new MeshBasicMaterial({ transparent: true, opacity: 0.85, depthWrite: false });
    this.streaks = new Instances(parent, new BoxGeometry(), material);
  }

  clear(): void {
    this.tracers = [];
  }

  /** `muzzle` is where the gun is drawn, which is a little off the line that the host traces. */
  fire({ weapon, lands, ...shot }: Shot, muzzle: Vector3 | undefined): void {
    if (weapon === "fists" || weapon === "grenade") return;
    const { particles } = this;
    const [origin, end] = [new Vector3(...shot.from), new Vector3(...shot.to)];
    const [from, way] = [muzzle?.clone() ?? origin, end.clone().sub(origin).normalize()];
    const { pellets, spreadRad, rangeM } = ARMS[weapon];
    const isDart = weapon === "tranquilizer";
    const scale = weapon === "shotgun" || weapon === "rocket" ? 1.6 : 1;
    particles.burst(GUN_SMOKE, from, isDart ? 1 : 2, scale, way);
    if (!isDart) {
      particles.burst(MUZZLE_FLASH, from, 1, scale);
      for (const step of [0, 1, 2]) {
        at.copy(from).addScaledVector(way, step * 0.11 * scale);
        particles.burst(MUZZLE_FLAME, at, 1, scale * (1 - step * 0.25));
      }
    }
    if (weapon === "rocket") particles.burst(GUN_SMOKE, from, 8, 3, way.clone().setLength(-9));

    // Only the middle pellet's end is sent. The others go as far, unless the level stops them.
    const reach = lands ? origin.distanceTo(end) : rangeM;
    pelletWays(way, pellets, spreadRad).forEach((pellet, index) => {
      const distance = index === 0 ? reach : this.level.distance(origin, pellet, reach);
      const to = index === 0 ? end : origin.clone().addScaledVector(pellet, distance);
      if (this.tracers.length < MOST_TRACERS) {
        this.tracers.push({ from, to, color: isDart ? DART : BULLET, age: 0 });
      }
      if (!lands && distance === reach) return;
      particles.burst(DUST, to, pellets > 1 ? 1 : 3, 0.25);
      if (!isDart) particles.burst(SPARKS, to, pellets > 1 ? 2 : 5, 0.5);
    });
  }

  /** Each tracer's tail runs up to its end. It is drawn once at least, however long the frame. */
  draw(dtS: number): void {
    this.streaks.clear();
    this.tracers = this.tracers.filter(({ age }) => age < 1);
    for (const it of this.tracers) {
      const length = along.subVectors(it.to, it.from).length() * (1 - it.age ** 2);
      at.copy(it.to).addScaledVector(along.normalize(), -length);
      const width = Math.max(at.distanceTo(this.eye) * WIDTH_RAD, 0.016);
      at.addScaledVector(along, length / 2);
      pose.compose(at, turn.setFromUnitVectors(AHEAD, along), size.set(width, width, length));
      this.streaks.add(pose, it.color);
      it.age += dtS / TRACER_S;
    }
  }
}
