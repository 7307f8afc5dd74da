import {
  AdditiveBlending,
  BufferAttribute,
  type BufferGeometry,
  Color,
  Matrix4,
  MeshBasicMaterial,
  type Object3D,
  PlaneGeometry,
  Vector3,
} from "three";
import type { Solids } from "../../../level/solids";
import { Instances } from "../../../render/instances";
import { type Lamp, LAMP_COLORS } from "../models/finishes";
import { shapeOf } from "../shapes";
import type { Placed } from "../vehicles/placed";
import { bitOf, BRAKING } from "../vehicles/state";
import type { Sprites } from "./sprites";

const BEAM_M = 30;
/** Beyond this, light on the road is a sliver. */
const POOL_RANGE = 160;
/** Over the road's paint and its skid marks. */
const LIFT_M = 0.07;
const FIRELIGHT = new Color("#ff7a1e");
const HUES = Object.fromEntries(
  Object.entries(LAMP_COLORS).map(([lamp, color]) => [lamp, new Color(color)]),
) as Record<Lamp, Color>;
/** Each lamp's halo: its radius, and the way along Z that it shines, if it has one. */
const HALOS: Partial<Record<Lamp, { radius: number; way: number }>> = {
  head: { radius: 0.7, way: 1 },
  tail: { radius: 0.45, way: -1 },
  reverse: { radius: 0.3, way: -1 },
  red: { radius: 1.1, way: 0 },
  blue: { radius: 1.1, way: 0 },
};

const [at, ahead, across] = [new Vector3(), new Vector3(), new Vector3()];
const [from, to] = [new Vector3(), new Vector3()];
const UP = new Vector3(0, 1, 0);
const place = new Matrix4();
const tint = new Color();

/** A sheet on the ground from Z = 0 to 1, with its width and its brightness at each point. */
function sheet(width: (z: number) => number, light: (x: number, z: number) => number) {
  const geometry: BufferGeometry = new PlaneGeometry(2, 1, 10, 16).rotateX(-Math.PI / 2);
  const corners = geometry.translate(0, 0, 0.5).getAttribute("position");
  const colors = new BufferAttribute(new Float32Array(corners.count * 4).fill(1), 4);
  for (let index = 0; index < corners.count; index++) {
    const [x, z] = [corners.getX(index), corners.getZ(index)];
    corners.setX(index, x * width(z));
    colors.setW(index, light(x, z));
  }
  return geometry.setAttribute("color", colors);
}

/** The light that vehicles throw: a halo on each lit lamp, and beams and pools on the road. */
export class Lights {
  private readonly beams: Instances;
  private readonly pools: Instances;

  constructor(
    parent: Object3D,
    private readonly eye: Vector3,
    private readonly ground: Solids,
    private readonly sprites: Sprites,
  ) {
    const material = new MeshBasicMaterial({
      vertexColors: true,
      transparent: true,
      blending: AdditiveBlending,
      depthWrite: false,
      fog: false,
      polygonOffset: true,
      polygonOffsetFactor: -3,
      polygonOffsetUnits: -8,
    });
    const beam = sheet(
      (z) => 0.09 + z ** 0.85,
      (x, z) => (1 - x * x) ** 2 * Math.min(z * 8, 1) * (1 - z) ** 1.2,
    );
    const pool = sheet(
      () => 1,
      (x, z) => Math.max(1 - Math.hypot(x, 2 * z - 1), 0) ** 2,
    );
    this.beams = new Instances(parent, beam, material);
    this.pools = new Instances(parent, pool, material);
  }

  clear(): void {
    this.beams.clear();
    this.pools.clear();
  }

  /** `dark` is from 0 to 1. */
  draw(placed: Placed, dark: number): void {
    const { vehicle, lamps, distance } = placed;
    if (lamps !== 0) this.halos(placed, dark);
    if (dark === 0 || distance > POOL_RANGE) return;
    const { length_m, width_m } = shapeOf(vehicle);
    const nose = length_m / 2;
    const lay = (
      on: Instances,
      back: number,
      front: number,
      half: number,
      color: Color,
      amount: number,
    ) => {
      const fade = 1 - (distance / POOL_RANGE) ** 4;
      if (this.fit(placed, back, front, half)) {
        on.add(place, tint.copy(color).multiplyScalar(amount * dark * fade));
      }
    };
    if (lamps & bitOf("head") && !vehicle.towed_by) {
      lay(this.beams, nose - 0.3, nose + BEAM_M, 11 + width_m, HUES.head, 0.42);
    }
    if (lamps & BRAKING && !vehicle.trailer) {
      lay(this.pools, -nose - 3, 1 - nose, width_m + 0.5, HUES.tail, 0.16);
    }
    for (const lamp of ["red", "blue"] as const) {
      if (lamps & bitOf(lamp)) lay(this.pools, -nose - 4, nose + 4, 6, HUES[lamp], 0.14);
    }
    if (vehicle.burning) lay(this.pools, -nose - 6, nose + 6, 8, FIRELIGHT, 0.6);
  }

  private halos({ model, pose, lamps }: Placed, dark: number): void {
    ahead.set(0, 0, 1).transformDirection(pose);
    for (const { lamp, pos } of model.lamps) {
      const halo = HALOS[lamp];
      if (!halo || !(lamps & bitOf(lamp))) continue;
      at.fromArray(pos).applyMatrix4(pose);
      const facing = to.subVectors(this.eye, at).normalize().dot(ahead) * halo.way;
      const seen = halo.way === 0 ? 1 : Math.min(facing * 2 + 0.2, 1);
      const strength = lamp === "tail" && !(lamps & BRAKING) ? 0.45 : 1;
      if (seen <= 0) continue;
      const radius = halo.radius * (0.6 + 0.4 * dark) * (0.5 + 0.5 * strength);
      this.sprites.add("light", at, radius, HUES[lamp], seen * strength * (0.7 + 0.3 * dark));
    }
  }

  /** Sets `place` to lay a sheet on the ground between two Z of a vehicle, if there is any near. */
  private fit({ pose }: Placed, back: number, front: number, half: number): boolean {
    from.set(0, 0, back).applyMatrix4(pose);
    const middle = to.set(0, 0, (back + front) / 2).applyMatrix4(pose);
    const under = (point: Vector3) =>
      this.ground.heightUnder(at.copy(point).setY(point.y + 1), 2.5);
    const [near, far] = [under(from), under(middle)];
    if (near === undefined && far === undefined) return false;
    from.y = (near ?? from.y) + LIFT_M;
    middle.y = (far ?? middle.y) + LIFT_M;
    const along = middle.sub(from).multiplyScalar(2);
    across.crossVectors(UP, along).setLength(half);
    place.makeBasis(across, UP, along).setPosition(from);
    return true;
  }
}
