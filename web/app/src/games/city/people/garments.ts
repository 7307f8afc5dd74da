import type { Color, Material, Object3D } from "three";
import { Instances } from "../../../render/instances";
import { ring, Shapes } from "../../../render/shapes";
import type { People } from "../../shared/people";

const TINTED = "#ffffff";
const round = (y: number, half: number) => ring(y, half, -half, half, half * 0.35);

type Model = [joint: "neck" | "chest" | "hand", build: (shapes: Shapes) => Shapes];

/** Each is in the frame of its joint, and is white where it takes a tint. */
const MODELS = {
  cap: [
    "neck",
    (shapes) =>
      shapes
        .loft([round(0.27, 0.162), round(0.34, 0.165), round(0.4, 0.19), round(0.42, 0.15)], TINTED)
        .box([0, 0.28, 0.2], [0.26, 0.025, 0.14], "#555555"),
  ],
  helmet: [
    "neck",
    (shapes) =>
      shapes.loft(
        [round(0.26, 0.2), round(0.285, 0.17), round(0.38, 0.155), round(0.44, 0.08)],
        TINTED,
      ),
  ],
  headband: ["neck", (shapes) => shapes.loft([round(0.25, 0.165), round(0.305, 0.165)], TINTED)],
  vest: [
    "chest",
    (shapes) =>
      shapes.loft(
        [ring(0.08, 0.21, -0.14, 0.145, 0.05), ring(0.44, 0.235, -0.15, 0.16, 0.05)],
        TINTED,
      ),
  ],
  badge: [
    "chest",
    (shapes) =>
      shapes
        .box([0.1, 0.36, 0.16], [0.07, 0.08, 0.02], TINTED)
        .box([0, 0.34, -0.15], [0.3, 0.08, 0.02], TINTED),
  ],
  tie: [
    "chest",
    (shapes) =>
      shapes
        .box([0, 0.38, 0.135], [0.13, 0.24, 0.02], TINTED)
        .box([0, 0.35, 0.145], [0.05, 0.28, 0.02], "#b8382f"),
  ],
  apron: [
    "chest",
    (shapes) =>
      shapes
        .box([0, 0.27, 0.14], [0.26, 0.34, 0.02], TINTED)
        .box([0, -0.1, 0.135], [0.38, 0.44, 0.02], TINTED)
        .box([0, 0.1, 0], [0.42, 0.04, 0.27], TINTED),
  ],
  backpack: [
    "chest",
    (shapes) =>
      shapes.loft(
        [ring(0.1, 0.15, -0.28, -0.11, 0.04), ring(0.46, 0.13, -0.26, -0.11, 0.04)],
        TINTED,
      ),
  ],
  briefcase: ["hand", (shapes) => shapes.box([0, 0, 0.19], [0.08, 0.4, 0.28], "#5a3a22")],
} satisfies Record<string, Model>;

type Garment = keyof typeof MODELS;

/** What somebody has on, with the tint of each. */
export type Worn = Partial<Record<Garment, Color>>;

/** Draws hats, vests and bags, with one call for each sort that is in sight. */
export class Garments {
  private readonly batches = new Map<Garment, Instances>();

  constructor(
    private readonly parent: Object3D,
    private readonly material: Material,
  ) {}

  clear(): void {
    for (const batch of this.batches.values()) batch.clear();
  }

  /** Dresses the person whom `people` drew last. */
  draw(worn: Worn | undefined, people: People): void {
    const { batches, parent, material } = this;
    for (const name of Object.keys(worn ?? {}) as Garment[]) {
      const [joint, build] = MODELS[name];
      const batch =
        batches.get(name) ?? new Instances(parent, build(new Shapes()).geometry(), material);
      batches.set(name, batch);
      batch.add(people[joint], worn?.[name]);
    }
  }
}
