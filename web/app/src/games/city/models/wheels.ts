import { BoxGeometry, CylinderGeometry, TorusGeometry } from "three";
import type { Point } from "../../../render/shapes";
import { mirrored } from "./clipping";
import { CHROME, PLASTIC, STEEL } from "./finishes";
import { Parts } from "./parts";
import type { Panel } from "./vehicle-model";

export type WheelStyle = "alloy" | "steel" | "lugged" | "spoked";

const RUBBER = "#1d1e22";
const HUB: Point = [0, 0, 0];
const DISC = new CylinderGeometry(1, 1, 1, 14).rotateZ(Math.PI / 2);

function turns(count: number): number[] {
  return Array.from({ length: count }, (_, step) => (step * 2 * Math.PI) / count);
}

/** A tyre on a rim, with dark gaps around both faces by which it is seen to turn. */
function tyre(tread: number, rim: number, color: string, gaps: number, gapFrom: number): Parts {
  const parts = new Parts()
    .solid(DISC, HUB, RUBBER, [1, tread, tread])
    .solid(DISC, HUB, color, [1.05, rim, rim]);
  for (const turn of turns(gaps)) {
    const at = (out: number, by: number): Point => [
      0.55,
      rim * out * Math.cos(turn + by),
      rim * out * Math.sin(turn + by),
    ];
    const gap = [at(gapFrom, 0), at(0.88, -1.9 / gaps), at(0.88, 1.9 / gaps)];
    parts.polygon(gap, PLASTIC).polygon(mirrored(gap), PLASTIC);
  }
  return parts;
}

const hoop = (radius: number, tube: number) =>
  new TorusGeometry(radius, tube, 5, 16).rotateY(Math.PI / 2);

const BUILDERS: Record<WheelStyle, () => Parts> = {
  alloy: () => tyre(1, 0.68, CHROME, 5, 0.28),
  steel: () => tyre(1, 0.58, "#b9bec7", 6, 0.6).solid(DISC, HUB, STEEL, [1.16, 0.2, 0.2]),
  lugged() {
    const parts = tyre(0.92, 0.52, "#e9e2cf", 5, 0.5);
    turns(16).forEach((turn, lug) => {
      const block = new BoxGeometry(0.6, 0.16, 0.2).translate(lug % 2 ? 0.22 : -0.22, 0.92, 0);
      parts.solid(block.rotateX(turn), HUB, RUBBER);
    });
    return parts;
  },
  spoked() {
    const parts = new Parts()
      .solid(hoop(0.85, 0.15), HUB, RUBBER, [3.4, 1, 1])
      .solid(hoop(0.69, 0.05), HUB, CHROME, [5, 1, 1])
      .solid(DISC, HUB, STEEL, [0.6, 0.26, 0.26]);
    for (const turn of turns(5)) {
      parts.solid(
        new BoxGeometry(0.25, 0.68, 0.08).translate(0, 0.34, 0).rotateX(turn),
        HUB,
        CHROME,
      );
    }
    return parts;
  },
};

/** A wheel about the X axis, with a radius and a width of 1, the same from both sides. */
export function wheelModel(style: WheelStyle): Panel {
  return Parts.panel([BUILDERS[style]()]);
}
