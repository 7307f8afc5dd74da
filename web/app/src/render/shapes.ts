import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Color,
  type ColorRepresentation,
  Matrix4,
  Vector3,
} from "three";

export type Point = readonly [x: number, y: number, z: number];
/** A place in the pattern of a material, in that pattern's own units. */
export type PatternPoint = readonly [u: number, v: number];

const NO_PATTERN: PatternPoint = [0, 0];
const UNIT_BOX = new BoxGeometry();
const corner = new Vector3();
const placement = new Matrix4();
const paint = new Color();

/** Collects flat-shaded, coloured triangles into one geometry, and so one draw call. */
export class Shapes {
  private readonly positions: number[] = [];
  private readonly colors: number[] = [];
  private readonly patterns: number[] = [];
  private frame = new Matrix4();

  get triangles(): number {
    return this.positions.length / 9;
  }

  /** Sets the frame that later shapes are given in. */
  within(frame: Matrix4): this {
    this.frame = frame;
    return this;
  }

  /** A convex polygon, anticlockwise from its front. */
  polygon(
    corners: readonly Point[],
    color: ColorRepresentation,
    pattern?: readonly PatternPoint[],
  ): this {
    paint.set(color);
    for (let last = 2; last < corners.length; last++) {
      for (const index of [0, last - 1, last]) {
        corner.fromArray(corners[index]!);
        this.addCorner(pattern?.[index] ?? NO_PATTERN);
      }
    }
    return this;
  }

  /** A three.js geometry, scaled and then moved to `at`. */
  solid(
    geometry: BufferGeometry,
    at: Point,
    color: ColorRepresentation,
    scale: Point = [1, 1, 1],
  ): this {
    const { index } = geometry;
    const positions = geometry.getAttribute("position");
    placement.makeScale(...scale).setPosition(...at);
    paint.set(color);
    for (let next = 0; next < (index ?? positions).count; next++) {
      corner.fromBufferAttribute(positions, index?.getX(next) ?? next).applyMatrix4(placement);
      this.addCorner(NO_PATTERN);
    }
    return this;
  }

  box(middle: Point, size: Point, color: ColorRepresentation): this {
    return this.solid(UNIT_BOX, middle, color, size);
  }

  /** Skins a stack of rings, each anticlockwise seen from the last one's side, and caps its ends. */
  loft(rings: readonly (readonly Point[])[], color: ColorRepresentation): this {
    rings.slice(1).forEach((upper, level) => {
      const lower = rings[level]!;
      lower.forEach((point, index) => {
        const next = (index + 1) % lower.length;
        this.polygon([point, lower[next]!, upper[next]!, upper[index]!], color);
      });
    });
    return this.polygon(rings[0]!.toReversed(), color).polygon(rings.at(-1)!, color);
  }

  geometry(): BufferGeometry {
    const geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(new Float32Array(this.positions), 3))
      .setAttribute("color", new BufferAttribute(new Float32Array(this.colors), 3))
      .setAttribute("pattern", new BufferAttribute(new Float32Array(this.patterns), 2));
    geometry.computeVertexNormals();
    return geometry;
  }

  private addCorner([u, v]: PatternPoint): void {
    corner.applyMatrix4(this.frame);
    this.positions.push(corner.x, corner.y, corner.z);
    this.colors.push(paint.r, paint.g, paint.b);
    this.patterns.push(u, v);
  }
}

/** A level rectangle for {@link Shapes.loft}, with its corners cut off by `chamfer`. */
export function ring(
  y: number,
  halfWidth: number,
  back: number,
  front: number,
  chamfer = 0,
): Point[] {
  const [x, inner] = [halfWidth, halfWidth - chamfer];
  if (chamfer === 0)
    return [
      [-x, y, front],
      [x, y, front],
      [x, y, back],
      [-x, y, back],
    ];
  return [
    [-inner, y, front],
    [inner, y, front],
    [x, y, front - chamfer],
    [x, y, back + chamfer],
    [inner, y, back],
    [-inner, y, back],
    [-x, y, back + chamfer],
    [-x, y, front - chamfer],
  ];
}

/** A colour made darker (under 1) or lighter (over 1). */
export function shade(color: ColorRepresentation, brightness: number): Color {
  return new Color(color).multiplyScalar(brightness);
}
