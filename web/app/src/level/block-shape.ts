import { Euler, MathUtils, Matrix4, Vector3 } from "three";
import type { PatternPoint, Point } from "../render/shapes";
import type { Block } from "./format";

/** The frame of a block, whose origin is its middle, or of anything else with a place and a turn. */
export function frameOf({ pos, yaw_deg = 0, pitch_deg = 0 }: Omit<Block, "size">): Matrix4 {
  const turn = new Euler(-MathUtils.degToRad(pitch_deg), MathUtils.degToRad(yaw_deg), 0, "YXZ");
  return new Matrix4().makeRotationFromEuler(turn).setPosition(...pos);
}

/** A block's faces in its own frame. A box's walls start at their bottom left, the front first. */
export interface Faces {
  top: Point[];
  bottom: Point[];
  walls: Point[][];
}

export function boxFaces([width, height, depth]: Point): Faces {
  const [x, y, z] = [width / 2, height / 2, depth / 2];
  const plan = [
    [-x, z],
    [x, z],
    [x, -z],
    [-x, -z],
  ] as const;
  const low = plan.map(([across, along]): Point => [across, -y, along]);
  const top = plan.map(([across, along]): Point => [across, y, along]);
  const walls = [0, 1, 2, 3].map((left) => {
    const right = (left + 1) % 4;
    return [low[left]!, low[right]!, top[right]!, top[left]!];
  });
  return { top, bottom: low.toReversed(), walls };
}

/** The lower half of a box, rising along +Z. */
export function wedgeFaces([width, height, depth]: Point): Faces {
  const [x, y, z] = [width / 2, height / 2, depth / 2];
  const box = boxFaces([width, height, depth]);
  return {
    top: [
      [-x, y, z],
      [x, y, z],
      [x, -y, -z],
      [-x, -y, -z],
    ],
    bottom: box.bottom,
    walls: [
      box.walls[0]!,
      [
        [x, -y, z],
        [x, -y, -z],
        [x, y, z],
      ],
      [
        [-x, -y, -z],
        [-x, -y, z],
        [-x, y, z],
      ],
    ],
  };
}

/** Each corner's place on its face, in metres along and up from the first edge. */
export function unfold(face: readonly Point[]): PatternPoint[] {
  const origin = new Vector3(...face[0]!);
  const offsets = face.map((corner) => new Vector3(...corner).sub(origin));
  const along = offsets[1]!.clone().normalize();
  return offsets.map((offset) => [offset.dot(along), offset.clone().cross(along).length()]);
}
