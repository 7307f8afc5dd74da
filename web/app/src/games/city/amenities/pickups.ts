import { Color, Matrix4, MeshBasicMaterial, type Object3D, RingGeometry } from "three";
import { lamplit } from "../../../render/exposed";
import { Instances } from "../../../render/instances";
import { Shapes } from "../../../render/shapes";
import { type Catalogue, lookOf } from "../items/catalogue";
import type { Item, Pickup } from "../types";

/** Boxes: the middle's x and y, the width, height and depth, and the colour. */
type Model = [x: number, y: number, width: number, height: number, depth: number, color: string][];

const [STEEL, DARK, WOOD, BRASS] = ["#aab4c4", "#333b4a", "#b47c44", "#ffc53d"];
const [RED, OLIVE, TEAL, WHITE] = ["#e2402f", "#6f8a3c", "#3fc4d2", "#f6f8fc"];
const rounds = (height: number, body: string, tip: string): Model =>
  [-0.1, 0, 0.1].flatMap((x): Model => [
    [x, 0, 0.07, height, 0.07, body],
    [x, height / 2 + 0.03, 0.05, 0.06, 0.05, tip],
  ]);

const MODELS = {
  cash: [
    [0, 0, 0.42, 0.22, 0.1, "#45b868"],
    [0, 0, 0.1, 0.23, 0.11, WHITE],
  ],
  phone: [
    [0, 0, 0.18, 0.34, 0.03, DARK],
    [0, 0.01, 0.15, 0.27, 0.04, TEAL],
  ],
  key: [
    [-0.13, 0, 0.18, 0.18, 0.04, BRASS],
    [-0.14, 0, 0.06, 0.06, 0.05, DARK],
    [0.1, 0, 0.3, 0.05, 0.04, BRASS],
    [0.19, -0.06, 0.1, 0.08, 0.04, BRASS],
  ],
  keycard: [
    [0, 0, 0.38, 0.24, 0.02, "#4b8df0"],
    [-0.1, 0.03, 0.09, 0.07, 0.03, BRASS],
    [0, -0.07, 0.3, 0.03, 0.03, WHITE],
  ],
  package: [
    [0, 0, 0.36, 0.28, 0.28, "#cf9a5f"],
    [0, 0, 0.07, 0.29, 0.29, "#fbe9c6"],
  ],
  crate: [
    [0, 0, 0.42, 0.42, 0.42, WOOD],
    [0, 0.18, 0.45, 0.08, 0.45, "#7d5229"],
    [0, -0.18, 0.45, 0.08, 0.45, "#7d5229"],
  ],
  first_aid: [
    [0, 0, 0.4, 0.3, 0.14, WHITE],
    [0, 0, 0.22, 0.07, 0.15, RED],
    [0, 0, 0.07, 0.22, 0.15, RED],
  ],
  ticket: [
    [0, 0, 0.36, 0.18, 0.01, "#ffe38a"],
    [-0.08, 0, 0.1, 0.11, 0.02, "#2d5fb3"],
  ],
  pistol: [
    [0, 0.07, 0.38, 0.09, 0.06, STEEL],
    [-0.12, -0.06, 0.1, 0.2, 0.05, DARK],
  ],
  shotgun: [
    [0.15, 0.04, 0.62, 0.06, 0.05, STEEL],
    [-0.3, 0, 0.3, 0.13, 0.06, WOOD],
    [0.18, -0.02, 0.22, 0.06, 0.07, WOOD],
  ],
  rifle: [
    [-0.1, 0.03, 0.66, 0.11, 0.06, DARK],
    [0.35, 0.04, 0.26, 0.04, 0.04, STEEL],
    [0.04, -0.1, 0.08, 0.2, 0.05, STEEL],
    [-0.15, -0.08, 0.06, 0.14, 0.05, DARK],
  ],
  launcher: [
    [0, 0.04, 0.8, 0.15, 0.15, OLIVE],
    [0.46, 0.04, 0.14, 0.11, 0.11, RED],
    [0, -0.1, 0.07, 0.16, 0.05, DARK],
  ],
  grenade: [
    [0, 0, 0.18, 0.22, 0.18, OLIVE],
    [0.03, 0.14, 0.13, 0.06, 0.06, STEEL],
  ],
  tranquilizer: [
    [0.03, 0.07, 0.48, 0.07, 0.06, TEAL],
    [-0.14, -0.06, 0.09, 0.2, 0.05, DARK],
    [-0.05, 0.13, 0.14, 0.04, 0.04, RED],
  ],
  pistol_ammo: rounds(0.13, BRASS, WOOD),
  shells: rounds(0.2, RED, BRASS),
  rifle_ammo: rounds(0.28, BRASS, STEEL),
  rocket: [
    [0, 0, 0.11, 0.4, 0.11, OLIVE],
    [0, 0.25, 0.08, 0.1, 0.08, RED],
    [0, -0.17, 0.26, 0.08, 0.02, DARK],
  ],
  dart: rounds(0.22, TEAL, RED),
  other: [
    [0, 0, 0.4, 0.28, 0.12, "#9a62e0"],
    [0, 0.17, 0.16, 0.05, 0.04, BRASS],
  ],
} satisfies Record<string, Model>;

const HOVER_M = 0.55;
const BOB_M = 0.06;
const HALOS = {
  cash: new Color("#5dff94"),
  weapon: new Color("#ff8a4d"),
  mission: new Color("#c79bff"),
  other: new Color("#ffe08a"),
};
const pose = new Matrix4();

function haloOf({ id, weapon, mission }: Item): Color {
  if (mission) return HALOS.mission;
  if (weapon !== "fists") return HALOS.weapon;
  return id === "cash" ? HALOS.cash : HALOS.other;
}

/** Draws the items on the ground, each turning over a ring. */
export class Pickups {
  private readonly models = new Map<Model, Instances>();
  private readonly halos: Instances;
  private readonly material = lamplit();
  private clockS = 0;

  constructor(
    private readonly parent: Object3D,
    private readonly catalogue: Catalogue,
  ) {
    const ring = new RingGeometry(0.32, 0.4, 20).rotateX(-Math.PI / 2);
    this.halos = new Instances(
      parent,
      ring,
      new MeshBasicMaterial({ transparent: true, opacity: 0.8, depthWrite: false }),
    );
  }

  /** Call each frame, before any {@link draw}. */
  begin(dtS: number): void {
    this.clockS += dtS;
    this.halos.clear();
    for (const copies of this.models.values()) copies.clear();
  }

  draw({ id, item: number, count, pos: [x, y, z] }: Pickup): void {
    if (count === 0) return;
    const [item, phase] = [this.catalogue.item(number), this.clockS * 1.5 + id];
    this.halos.add(pose.makeTranslation(x, y + 0.05, z), haloOf(item));
    pose.makeRotationY(phase).setPosition(x, y + HOVER_M + Math.sin(phase * 1.7) * BOB_M, z);
    this.copiesOf(lookOf<Model>(item, MODELS)).add(pose);
  }

  private copiesOf(model: Model): Instances {
    let copies = this.models.get(model);
    if (!copies) {
      const shapes = new Shapes();
      for (const [x, y, width, height, depth, color] of model)
        shapes.box([x, y, 0], [width, height, depth], color);
      this.models.set(
        model,
        (copies = new Instances(this.parent, shapes.geometry(), this.material)),
      );
    }
    return copies;
  }
}
