import { type BufferGeometry, CylinderGeometry, IcosahedronGeometry } from "three";
import { type Point, Shapes } from "../../../render/shapes";
import type { Item, Weapon } from "../types";

const [STEEL, BLACK, WOOD, OLIVE] = ["#69707a", "#22252a", "#8a5530", "#56683a"];

/** Along Z, and `front` times as wide at that end. */
function tube(shapes: Shapes, at: Point, radius: number, length: number, color: string, front = 1) {
  const geometry = new CylinderGeometry(radius * front, radius, length, 8).rotateX(Math.PI / 2);
  return shapes.solid(geometry, at, color);
}

const grip = () => new Shapes().box([0, 0, 0], [0.04, 0.13, 0.055], BLACK);

function warhead(shapes: Shapes, y: number, z: number): Shapes {
  tube(shapes, [0, y, z], 0.04, 0.12, "#b8402c", 2);
  return tube(shapes, [0, y, z + 0.16], 0.08, 0.2, "#b8402c", 0.15);
}

const MODELS = {
  pistol: () => grip().box([0, 0.085, 0.08], [0.045, 0.055, 0.25], STEEL),
  shotgun: () =>
    tube(grip(), [0, 0.09, 0.42], 0.024, 0.56, STEEL)
      .box([0, 0.075, 0.06], [0.055, 0.08, 0.22], BLACK)
      .box([0, 0.045, 0.34], [0.065, 0.055, 0.22], WOOD)
      .box([0, 0.045, -0.18], [0.05, 0.11, 0.28], WOOD),
  rifle: () =>
    tube(grip(), [0, 0.09, 0.58], 0.016, 0.3, STEEL)
      .box([0, 0.085, 0.18], [0.055, 0.085, 0.52], BLACK)
      .box([0, -0.03, 0.15], [0.04, 0.18, 0.07], STEEL)
      .box([0, 0.15, 0.1], [0.035, 0.045, 0.14], STEEL)
      .box([0, 0.06, -0.19], [0.045, 0.12, 0.24], BLACK),
  rocket() {
    const shapes = tube(grip(), [0, 0.14, -0.05], 0.065, 1, OLIVE);
    return warhead(tube(shapes, [0, 0.14, -0.62], 0.1, 0.16, BLACK, 0.65), 0.14, 0.5);
  },
  grenade: () =>
    new Shapes()
      .solid(new IcosahedronGeometry(0.07, 1), [0, 0, 0.04], OLIVE, [1, 1.2, 1])
      .box([0, 0.09, 0.04], [0.035, 0.05, 0.05], STEEL),
  tranquilizer: () =>
    tube(grip(), [0, 0.09, 0.28], 0.015, 0.24, STEEL)
      .box([0, 0.085, 0.06], [0.05, 0.06, 0.22], "#2fa6a0")
      .box([0, 0.135, 0.04], [0.03, 0.04, 0.12], "#f2d43d"),
  missile: () => warhead(tube(new Shapes(), [0, 0, -0.25], 0.04, 0.45, OLIVE), 0, 0),
  phone: () =>
    new Shapes()
      .box([0, 0.03, 0.07], [0.08, 0.015, 0.15], BLACK)
      .box([0, 0.04, 0.07], [0.065, 0.005, 0.13], "#7fd0ff"),
  key: () =>
    new Shapes()
      .box([0, 0, 0.06], [0.012, 0.06, 0.05], "#e0b43c")
      .box([0, 0, 0.12], [0.012, 0.022, 0.1], "#e0b43c"),
  card: () => new Shapes().box([0, 0, 0.09], [0.008, 0.075, 0.12], "#f1f1e8"),
  first_aid: () =>
    new Shapes()
      .box([0, 0, 0.15], [0.09, 0.3, 0.22], "#f4f4f0")
      .box([0, 0, 0.15], [0.095, 0.15, 0.05], "#2fa353")
      .box([0, 0, 0.15], [0.095, 0.05, 0.15], "#2fa353"),
  ammo: () => new Shapes().box([0, 0, 0.08], [0.08, 0.14, 0.1], OLIVE),
  crate: () => new Shapes().box([-0.05, 0, 0.2], [0.26, 0.36, 0.32], WOOD),
  package: () =>
    new Shapes()
      .box([0, 0, 0.14], [0.14, 0.26, 0.2], "#c39a62")
      .box([0, 0, 0.14], [0.145, 0.05, 0.205], "#efe2c0"),
};

export type HeldName = keyof typeof MODELS;

const BY_ID: Record<string, HeldName> = {
  phone: "phone",
  key: "key",
  keycard: "card",
  ticket: "card",
  first_aid: "first_aid",
  crate: "crate",
  rocket: "missile",
  pistol_ammo: "ammo",
  rifle_ammo: "ammo",
  shells: "ammo",
  dart: "ammo",
};

/** Where each gun's shot comes out. */
export const MUZZLES: Partial<Record<Weapon, Point>> = {
  pistol: [0, 0.085, 0.25],
  shotgun: [0, 0.09, 0.74],
  rifle: [0, 0.09, 0.77],
  rocket: [0, 0.14, 0.6],
  tranquilizer: [0, 0.09, 0.42],
};

/** An item that a game file adds looks like one of its tags, or else like a package. */
export function heldName({ id, tags, weapon }: Item): HeldName {
  if (weapon !== "fists") return weapon;
  const known = [id.split(":")[0]!, ...tags].find((tag) => Object.hasOwn(BY_ID, tag));
  return known ? BY_ID[known]! : "package";
}

/** It is gripped at the origin, and points along +Z. */
export function heldModel(name: HeldName): BufferGeometry {
  return (MODELS[name] ?? MODELS.package)().geometry();
}
