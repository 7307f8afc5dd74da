import type { Camera, Vector3 } from "three";

/** Where a pointer goes, from -1 to 1 across the window and up it. */
export interface Bearing {
  x: number;
  y: number;
  /** For a point out of view: the way to it, in radians clockwise from the top of the window. */
  turn: number | undefined;
}

/** Pointers to what is out of view stand on this oval, which is clear of the HUD's corners. */
const OVAL = { x: 0.5, y: 0.5 };
const IN_VIEW = { x: 0.96, y: 0.88 };

/** It overwrites `point`. What is behind the camera is pointed to downwards. */
export function bearingOf(point: Vector3, camera: Camera): Bearing {
  const { x: right, y: up, z: behind } = point.applyMatrix4(camera.matrixWorldInverse);
  const { x, y } = point.applyMatrix4(camera.projectionMatrix);
  if (behind < 0 && Math.abs(x) < IN_VIEW.x && Math.abs(y) < IN_VIEW.y) {
    return { x, y, turn: undefined };
  }
  const turn = Math.atan2(right, up - Math.max(behind, 0));
  return { x: Math.sin(turn) * OVAL.x, y: Math.cos(turn) * OVAL.y, turn };
}

/** Such as `42 m` or `1.2 km`. */
export function distanceText(metres: number): string {
  return metres < 999.5 ? `${Math.round(metres)} m` : `${(metres / 1000).toFixed(1)} km`;
}
