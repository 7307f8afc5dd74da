import { Color, ConeGeometry, CylinderGeometry, IcosahedronGeometry } from "three";
import { clamp, cycle } from "../math";
import { shade } from "../render/shapes";
import { addLamp } from "./furniture-models";
import type { Site } from "./site";

const LEAF_COLORS = ["#5da046", "#74b24a", "#4c9450", "#8dba4a", "#5da046", "#74b24a", "#e0a23c"];
const POST = new CylinderGeometry(0.4, 0.58, 1, 6, 1, true);
const CLUMP = new IcosahedronGeometry(1, 0);
const TIER = new ConeGeometry(1, 1, 7);

export function drawTree({ size, color, luck, on }: Site): void {
  const shapes = on("plain").solid(POST, [0, 0, 0], "#7d5a3e", size);
  const top = size[1] / 2;
  const radius = clamp(size[1] * 0.62, 1, 4) * (0.9 + luck * 0.25);
  const leaves = new Color(color ?? cycle(LEAF_COLORS, luck * 1000));
  const evergreen = luck < 0.3 && leaves.g > leaves.r;
  if (evergreen) {
    for (let tier = 0; tier < 3; tier++) {
      const spread = radius * (1 - tier * 0.25);
      const needles = shade(leaves, 0.65 + tier * 0.15);
      shapes.solid(TIER, [0, top + radius * (0.5 + tier * 0.6), 0], needles, [
        spread,
        radius * 1.3,
        spread,
      ]);
    }
    return;
  }
  shapes.solid(CLUMP, [0, top + radius * 0.8, 0], leaves, [radius, radius * 1.05, radius]);
  for (let clump = 0; clump < 3; clump++) {
    const [turn, small] = [luck * 40 + clump * 2.1, radius * (0.68 - clump * 0.06)];
    const at = [
      Math.sin(turn) * radius * 0.62,
      top + radius * (0.3 + clump * 0.14),
      Math.cos(turn) * radius * 0.62,
    ] as const;
    shapes.solid(CLUMP, at, shade(leaves, 0.8 + clump * 0.17), [small, small, small]);
  }
}

export function drawLamp({ size, color, on }: Site): void {
  addLamp(on("plain"), size, color);
}
