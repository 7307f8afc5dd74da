import { Matrix4, Mesh, type Object3D, Vector3 } from "three";
import type { Doorway } from "../../../level/format";
import { lamplit } from "../../../render/exposed";
import { Instances } from "../../../render/instances";
import { Shapes } from "../../../render/shapes";
import type { Sight } from "../../../render/sight";
import type { Door } from "../types";
import type { LockLights } from "./lock-lights";
import { frameOf } from "./placing";

type Sort = NonNullable<Doorway["sort"]>;

/** A barrier's arm turns about a point this far under its height. */
const PIVOT_M = 0.3;
const [INK, STEEL, PALE] = ["#2a3140", "#7f8b9c", "#eef1f6"];
const [pose, scale] = [new Matrix4(), new Vector3()];

/** Each reaches from 0 to 1 along X. A door and a gate also reach from 0 to 1 along Y. */
const PANELS: Record<Sort, (shapes: Shapes) => void> = {
  door(shapes) {
    shapes
      .box([0.5, 0.5, 0], [1, 1, 0.08], "#8a5a34")
      .box([0.86, 0.46, 0], [0.12, 0.015, 0.18], PALE);
    for (const y of [0.24, 0.73]) shapes.box([0.46, y, 0], [0.6, 0.34, 0.1], "#a9733f");
  },
  gate(shapes) {
    for (const y of [0.06, 0.5, 0.97]) shapes.box([0.5, y, 0], [1, 0.05, 0.1], INK);
    for (let bar = 0; bar <= 16; bar++)
      shapes.box([0.01 + bar * 0.06125, 0.5, 0], [0.014, 0.94, 0.06], STEEL);
  },
  barrier(shapes) {
    shapes.box([0.5, 0, 0], [1, 0.27, 0.06], INK);
    for (let band = 0; band < 8; band++) {
      shapes.box([(band + 0.5) / 8, 0, 0], [1 / 8, 0.2, 0.1], band % 2 ? "#d8402f" : PALE);
    }
  },
};

const pivotHeight = ({ size: [, height] }: Doorway) => Math.max(height - PIVOT_M, height / 2);

/** Where a panel's hinge is in its doorway's frame, as the simulation moves it. */
export function panelPose(plan: Doorway, openness: number, out: Matrix4): Matrix4 {
  const turn = (openness * Math.PI) / 2;
  if (plan.sort === "gate") return out.makeTranslation(-openness * plan.size[0], 0, 0);
  if (plan.sort === "barrier") return out.makeRotationZ(turn).setPosition(0, pivotHeight(plan), 0);
  return out.makeRotationY(turn);
}

function addPosts(shapes: Shapes, plan: Doorway): void {
  const [width, height] = plan.size;
  if (plan.sort === "barrier") {
    const top = pivotHeight(plan) + 0.25;
    shapes.box([-0.1, top / 2, 0], [0.4, top, 0.36], "#f7bd1e");
    return;
  }
  const depth = plan.sort === "gate" ? 0.24 : 0.36;
  for (const x of [-0.04, width + 0.04]) shapes.box([x, height / 2, 0], [0.1, height, depth], INK);
  if (plan.sort !== "gate")
    shapes.box([width / 2, height + 0.05, 0], [width + 0.18, 0.1, depth], INK);
}

/** Draws a level's doors, gates and barriers. */
export class Doors {
  private readonly panels = new Map<Sort, Instances>();
  private readonly placed: { plan: Doorway; frame: Matrix4 }[];

  constructor(
    parent: Object3D,
    plans: readonly Doorway[],
    private readonly lights: LockLights,
  ) {
    this.placed = plans.map((plan) => ({ plan, frame: frameOf(plan) }));
    const posts = new Shapes();
    for (const { plan, frame } of this.placed) addPosts(posts.within(frame), plan);
    for (const sort of new Set(plans.map((plan) => plan.sort ?? "door"))) {
      const panel = new Shapes();
      PANELS[sort]?.(panel);
      this.panels.set(sort, new Instances(parent, panel.geometry(), lamplit()));
    }
    if (!posts.triangles) return;
    parent.add(
      Object.assign(new Mesh(posts.geometry(), lamplit()), {
        castShadow: true,
        receiveShadow: true,
      }),
    );
  }

  /** `doors` are by their place in the level's list. One that is not there is as the level has it. */
  draw(doors: ReadonlyMap<number, Door>, sight: Sight): void {
    for (const panels of this.panels.values()) panels.clear();
    this.placed.forEach(({ plan, frame }, index) => {
      if (!sight.includes(plan.pos)) return;
      const {
        sort = "door",
        size: [width, height],
      } = plan;
      const door = doors.get(index);
      panelPose(plan, door?.openness ?? 0, pose).premultiply(frame);
      if (plan.key || plan.keypad) {
        // A gate stays locked while it lets somebody through.
        const locked = !door || (door.locked && !door.goal);
        if (sort === "door") this.lights.draw(pose, [width * 0.87, height * 0.56, 0], locked);
        else
          this.lights.draw(
            frame,
            [-0.04, (sort === "gate" ? height : pivotHeight(plan) + 0.25) + 0.05, 0],
            locked,
          );
      }
      this.panels.get(sort)?.add(pose.scale(scale.set(width, sort === "barrier" ? 1 : height, 1)));
    });
  }
}
