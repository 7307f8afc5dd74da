import type { Matrix4 } from "three";
import type { Door, Shape } from "../shapes";
import type { Slab } from "./clipping";

export type Face = "left" | "right" | "back" | "top";

/** An opening in the bodywork, and how the door in it moves. */
export interface Doorway {
  face: Face;
  /** Along Z in a flank and on top, and along X in the back. */
  span: readonly [least: number, most: number];
  heights: readonly [low: number, high: number];
  /** The X and the Z of its hinge. */
  hinge: readonly [x: number, z: number];
  motion: "swing" | "scissor" | "slide" | "lid";
  /** The seats whose door this is. */
  places: number[];
}

export interface DoorStyle {
  motion?: Doorway["motion"];
  /** How far a door reaches behind and ahead of where one stands to use it. */
  reach?: readonly [behind: number, ahead: number];
  heights?: Doorway["heights"];
}

const SWING_RAD = 1.15;
const BACK_SWING_RAD = 1.9;
const SLIDE_OUT_M = 0.12;

function faceOf(door: Door): [face: Face, z: number] {
  if (door === "back") return ["back", 0];
  return "left" in door ? ["left", door.left] : ["right", door.right];
}

/** A doorway for each door that the seats name. The back has two leaves. */
export function doorwaysOf(shape: Shape, style: DoorStyle = {}): Doorway[] {
  const [under, , roof] = shape.heights_m;
  const { motion = "swing", reach = [0.3, 0.59], heights = [under + 0.08, roof - 0.06] } = style;
  const half = shape.width_m / 2;
  const ways = new Map<string, Doorway[]>();
  shape.seats.forEach(([, , door], place) => {
    const [face, z] = faceOf(door);
    const leaf = (span: Doorway["span"], hinge: Doorway["hinge"]): Doorway => {
      return { face, span, heights, hinge, motion, places: [] };
    };
    const backLeaf = (x: number) => leaf(x < 0 ? [x, 0] : [0, x], [x, -shape.length_m / 2]);
    const leaves =
      ways.get(face + z) ??
      (face === "back"
        ? [backLeaf(0.25 - half), backLeaf(half - 0.25)]
        : [leaf([z - reach[0], z + reach[1]], [face === "left" ? half : -half, z + reach[1]])]);
    ways.set(face + z, leaves);
    for (const { places } of leaves) places.push(place);
  });
  return [...ways.values()].flat();
}

/** The lid of a trunk, which is hinged along its front edge. */
export function lidOf(span: Doorway["span"], y: number): Doorway {
  return { face: "top", span, heights: [y, y], hinge: [0, span[1]], motion: "lid", places: [] };
}

export function slabsOf({ face, span, heights }: Doorway): Slab[] {
  return [
    [face === "back" ? 0 : 2, ...span],
    [1, ...heights],
  ];
}

/** Where a door is, in its vehicle's frame, when it is open by a share from 0 to 1. */
export function doorPose(way: Doorway, open: number, out: Matrix4): Matrix4 {
  const { face, motion, span, heights, hinge } = way;
  const [x, z] = hinge;
  const side = Math.sign(x);
  if (motion === "slide") {
    const outwards = Math.min(open * 4, 1) * SLIDE_OUT_M;
    return out.makeTranslation(side * outwards, 0, open * (span[0] - span[1]) * 0.9);
  }
  const y = (heights[0] + heights[1]) / 2;
  if (motion === "scissor" || motion === "lid") out.makeRotationX(open * SWING_RAD);
  else out.makeRotationY(-side * open * (face === "back" ? BACK_SWING_RAD : SWING_RAD));
  const e = out.elements;
  return out.setPosition(
    x - (e[0] * x + e[4] * y + e[8] * z),
    y - (e[1] * x + e[5] * y + e[9] * z),
    z - (e[2] * x + e[6] * y + e[10] * z),
  );
}
