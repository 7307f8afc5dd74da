import { Vector3 } from "three";
import { headingOf } from "./streets";

/** The longest and widest piece, so that paint follows uneven ground. */
const PIECE_SPAN = 3;

export type Layer = "asphalt" | "markings";
export type Paint = (layer: Layer, corners: Vector3[], color: string) => void;
type Range = readonly [from: number, to: number];

/** A street as a surface, measured along its centre line and across to its left. */
export class Ribbon {
  private readonly joints: { pos: Vector3; left: Vector3; along: number }[];
  readonly length: number;

  constructor(
    points: Vector3[],
    private readonly paint: Paint,
  ) {
    let along = 0;
    this.joints = points.map((pos, index) => {
      const [before = pos, after = pos] = [points[index - 1], points[index + 1]];
      const incoming = headingOf(before, pos);
      const heading = headingOf(pos, after).add(incoming).normalize();
      const mitre = 1 / (heading.dot(incoming) || 1);
      along += pos.distanceTo(before);
      return { pos, along, left: new Vector3(heading.z * mitre, 0, -heading.x * mitre) };
    });
    this.length = along;
  }

  /** The point so far along, and so far to the left. */
  at(along: number, left: number): Vector3 {
    const next = this.joints.findIndex((joint, index) => index > 0 && joint.along >= along);
    const [behind, ahead] = [this.joints.at(next - 1)!, this.joints.at(next)!];
    const share = (along - behind.along) / (ahead.along - behind.along);
    const offset = behind.left.clone().lerp(ahead.left, share);
    return behind.pos.clone().lerp(ahead.pos, share).addScaledVector(offset, left);
  }

  /** A small convex mark, anticlockwise from above. */
  mark(corners: [along: number, left: number][], color: string): void {
    this.paint(
      "markings",
      corners.map((corner) => this.at(...corner)),
      color,
    );
  }

  strip(layer: Layer, [from, to]: Range, across: Range, color: string): void {
    const at = this.at.bind(this);
    this.joints.slice(1).forEach((ahead, index) => {
      const behind = this.joints[index]!;
      for (const [near, far] of pieces([Math.max(from, behind.along), Math.min(to, ahead.along)])) {
        for (const [right, left] of pieces(across)) {
          this.paint(
            layer,
            [at(near, right), at(far, right), at(far, left), at(near, left)],
            color,
          );
        }
      }
    });
  }
}

function pieces([from, to]: Range): Range[] {
  const count = Math.max(Math.ceil((to - from) / PIECE_SPAN), 0);
  const span = (to - from) / count;
  return Array.from({ length: count }, (_, piece) => [
    from + piece * span,
    from + (piece + 1) * span,
  ]);
}
