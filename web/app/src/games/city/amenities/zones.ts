import { DoubleSide, Mesh, MeshBasicMaterial } from "three";
import type { Zone } from "../../../level/format";
import { ring, Shapes } from "../../../render/shapes";
import { frameOf } from "./placing";

/** The heights between which each band of a fence lies. A zone's floor may be a little under the ground. */
const BANDS = [
  [0, 0.7],
  [0.9, 1.02],
  [1.25, 1.3],
] as const;

const COLORS = { safe: "#4dffb0", guarded: "#ffb020", restricted: "#ff3b30" };

/** A low fence of light round each zone, as one mesh, if there are any. */
export function edgesOf(zones: readonly Zone[]): Mesh | undefined {
  if (zones.length === 0) return undefined;
  const shapes = new Shapes();
  for (const zone of zones) {
    const [width, , depth] = zone.size;
    const corners = ring(0, width / 2, -depth / 2, depth / 2);
    shapes.within(frameOf(zone));
    corners.forEach(([x, , z], index) => {
      const [toX, , toZ] = corners[(index + 1) % corners.length]!;
      for (const [low, high] of BANDS) {
        shapes.polygon(
          [
            [x, low, z],
            [toX, low, toZ],
            [toX, high, toZ],
            [x, high, z],
          ],
          COLORS[zone.sort ?? "safe"],
        );
      }
    });
  }
  const material = new MeshBasicMaterial({
    vertexColors: true,
    transparent: true,
    opacity: 0.45,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
    // An edge often runs along the face of a wall.
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -4,
  });
  return new Mesh(shapes.geometry(), material);
}
