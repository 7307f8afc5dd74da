import {
  BufferAttribute,
  type BufferGeometry,
  CylinderGeometry,
  DoubleSide,
  Matrix4,
  MeshBasicMaterial,
  type Object3D,
  RingGeometry,
  Vector3,
} from "three";
import { Instances } from "../../../render/instances";
import type { Swatch } from "../../shared/palette";
import type { Entities } from "../types";
import type { Waypoint } from "./waypoints";

const SIDES = 48;
const BEAM_HEIGHT = 70;
/** It clears a kerb. */
const LIFT = 0.14;
const [pose, at] = [new Matrix4(), new Vector3()];

/** White, and as opaque as `alpha` says for each height. */
function faded(geometry: BufferGeometry, alpha: (y: number) => number): BufferGeometry {
  const points = geometry.getAttribute("position");
  const colors = new BufferAttribute(new Float32Array(points.count * 4), 4);
  for (let index = 0; index < points.count; index++) {
    colors.setXYZW(index, 1, 1, 1, alpha(points.getY(index)));
  }
  return geometry.setAttribute("color", colors);
}

const glow = () =>
  new MeshBasicMaterial({
    vertexColors: true,
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
    fog: false,
    toneMapped: false,
  });
const ring = (inner: number) =>
  faded(new RingGeometry(inner, 1, SIDES).rotateX(-Math.PI / 2), () => 0.85);

/** What missions draw in the world: rings and beams at places and gates, and teams' rings underfoot. */
export class Beacons {
  private readonly rings: Instances;
  private readonly walls: Instances;
  private readonly footRings: Instances;

  constructor(parent: Object3D) {
    const wall = new CylinderGeometry(1, 1, 1, SIDES, 1, true).translate(0, 0.5, 0);
    this.rings = new Instances(parent, ring(0.96), glow());
    this.footRings = new Instances(parent, ring(0.75), glow());
    this.walls = new Instances(
      parent,
      faded(wall, (y) => 0.4 * (1 - y)),
      glow(),
    );
  }

  /** `sides` has each seat's team colour. */
  draw(
    waypoints: readonly Waypoint[],
    entities: Entities,
    sides: ReadonlyMap<number, Swatch>,
    eye: Vector3,
  ): void {
    const { rings, walls, footRings } = this;
    for (const batch of [rings, walls, footRings]) batch.clear();
    for (const { mark, pos, radius, swatch } of waypoints) {
      if (mark === "actor" || mark === "item") continue;
      const add = (batch: Instances, width: number, height: number, lift = 0) =>
        batch.add(
          pose.makeScale(width, height, width).setPosition(pos.x, pos.y + lift, pos.z),
          swatch.color,
        );
      add(rings, radius, 1, LIFT);
      if (mark === "next_gate") continue;
      add(walls, radius, mark === "gate" ? 3 : 1.2);
      // A beam is for finding the place, and widens so that it shows from afar.
      const distance = pos.distanceTo(eye);
      if (distance > radius + 10) add(walls, 0.2 + distance / 120, BEAM_HEIGHT);
    }
    for (const it of entities.values()) {
      if (it.kind !== "player" || it.ride) continue;
      const swatch = sides.get(it.seat);
      at.fromArray(it.pos).y += 0.04;
      if (swatch) footRings.add(pose.makeScale(0.6, 1, 0.6).setPosition(at), swatch.color);
    }
  }
}
