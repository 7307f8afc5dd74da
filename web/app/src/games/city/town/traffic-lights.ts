import {
  AdditiveBlending,
  type BufferGeometry,
  type Camera,
  CircleGeometry,
  Color,
  CylinderGeometry,
  Matrix4,
  MeshBasicMaterial,
  type Object3D,
  Vector3,
} from "three";
import { lamplit } from "../../../render/exposed";
import { Instances } from "../../../render/instances";
import { Shapes } from "../../../render/shapes";
import { Sight } from "../../../render/sight";
import { haloShape } from "../fixtures/lamps";
import type { Entities } from "../types";
import { type Aspect, aspectOf } from "./aspect";
import type { Approach, TownPlan } from "./plan";

const RANGE = 260;
const IRON = "#3b4657";
const MAST_HEIGHT = 5.4;
/** A post is this far outside the end of its stop line, and this far beyond the line. */
const [OUTSIDE, BEYOND] = [0.6, 0.3];
/** Each lamp's height in its head, and its colour when it is lit. */
const LAMPS: Record<Aspect, { y: number; color: Color }> = {
  red: { y: 0.36, color: new Color("#ff2a1c") },
  amber: { y: 0, color: new Color("#ffb400") },
  green: { y: -0.36, color: new Color("#1fff7a") },
};
const LENS = new CircleGeometry(0.15, 10).rotateY(Math.PI);
const [pose, point, scale, glow] = [new Matrix4(), new Vector3(), new Vector3(), new Color()];

/** An approach's post, with a small head on it and a large one on an arm over the road. */
interface Signal {
  approach: Approach;
  post: Matrix4;
  arm: Matrix4;
  heads: Matrix4[];
}

/** Draws every junction's lights, in five calls. */
export class TrafficLights {
  private readonly sight: Sight;
  private readonly signals: Signal[][];
  private readonly parts: Record<"posts" | "arms" | "heads" | "lamps" | "halos", Instances>;
  private readonly switched = new Map<number, number>();

  constructor(
    parent: Object3D,
    private readonly camera: Camera,
    private readonly plan: TownPlan,
    drivesOnLeft = false,
  ) {
    this.sight = new Sight(camera);
    this.signals = plan.lights.map(({ approaches }) =>
      approaches.map((it) => signalOf(it, drivesOnLeft ? 1 : -1)),
    );
    const post = new Shapes().solid(
      new CylinderGeometry(0.07, 0.1, MAST_HEIGHT + 0.6, 6),
      [0, MAST_HEIGHT / 2 - 0.2, 0],
      IRON,
    );
    const arm = new Shapes().box([0, 0, 0], [1, 0.1, 0.1], IRON);
    const halo = new MeshBasicMaterial({
      vertexColors: true,
      transparent: true,
      blending: AdditiveBlending,
      depthWrite: false,
      fog: false,
    });
    this.parts = {
      posts: new Instances(parent, post.geometry(), lamplit()),
      arms: new Instances(parent, arm.geometry(), lamplit()),
      heads: new Instances(parent, headModel(), lamplit()),
      lamps: new Instances(parent, LENS, new MeshBasicMaterial({ toneMapped: false })),
      halos: new Instances(parent, haloShape(), halo),
    };
  }

  /** `seconds` is the room's time, and `dark` is from 0 to 1. Call after the camera has moved. */
  draw(entities: Entities, seconds: number, dark: number): void {
    const { sight, switched } = this;
    const { lights, light_plan } = this.plan;
    if (!light_plan) return;
    sight.refresh();
    for (const group of [switched, ...Object.values(this.parts)]) group.clear();
    for (const it of entities.values())
      if (it.kind === "junction") switched.set(it.index, it.green);
    lights.forEach((light, index) => {
      for (const signal of this.signals[index]!) {
        const { pos, group } = signal.approach;
        if (sight.distance(pos) > RANGE || !sight.includes(pos)) continue;
        this.drawSignal(
          signal,
          aspectOf(light, light_plan, group, seconds, switched.get(index)),
          dark,
        );
      }
    });
  }

  private drawSignal({ approach, post, arm, heads }: Signal, aspect: Aspect, dark: number): void {
    const { parts, camera } = this;
    const { y, color } = LAMPS[aspect];
    parts.posts.add(post);
    parts.arms.add(arm);
    for (const head of heads) {
      parts.heads.add(head);
      parts.lamps.add(pose.makeTranslation(0, y, -0.17).premultiply(head), color);
      // A lamp glows only towards the traffic that it is for.
      const away = point.set(0, y, -0.45).applyMatrix4(head).distanceTo(camera.position);
      const { x, z } = scale.subVectors(point, camera.position);
      const facing = (x * Math.sin(approach.yaw) + z * Math.cos(approach.yaw)) / away;
      if (!(facing > 0.3)) continue;
      pose.compose(point, camera.quaternion, scale.setScalar(0.55 + away / 45));
      parts.halos.add(pose, glow.copy(color).multiplyScalar(facing * (0.8 + dark * 0.6)));
    }
  }
}

/** `side` is 1 for a kerb on the left, and -1 for one on the right. */
function signalOf(approach: Approach, side: number): Signal {
  const frame = new Matrix4().makeRotationY(approach.yaw).setPosition(...approach.pos);
  const kerb = side * (approach.width / 2 + OUTSIDE);
  const at = (x: number, y: number, z: number, width = 1, size = width) =>
    new Matrix4()
      .makeScale(width, size, size)
      .setPosition(x, y, BEYOND + z)
      .premultiply(frame);
  return {
    approach,
    post: at(kerb, 0, 0),
    arm: at(kerb / 2, MAST_HEIGHT, 0, Math.abs(kerb), 1),
    heads: [at(kerb, 2.7, -0.18, 0.75), at(0, MAST_HEIGHT, -0.1, 1.1)],
  };
}

/** Its lamps are out, and face -Z. */
function headModel(): BufferGeometry {
  const shapes = new Shapes()
    .box([0, 0, 0], [0.42, 1.14, 0.3], "#15181e")
    .box([0, 0, 0.1], [0.6, 1.32, 0.03], "#e0b229");
  for (const { y, color } of Object.values(LAMPS)) {
    shapes
      .solid(LENS, [0, y, -0.155], color.clone().multiplyScalar(0.06))
      .box([0, y + 0.17, -0.22], [0.34, 0.02, 0.16], "#15181e");
  }
  return shapes.geometry();
}
