import {
  Color,
  DoubleSide,
  Group,
  LinearSRGBColorSpace,
  MathUtils,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  type Texture,
  Vector2,
  Vector3,
  Vector4,
} from "three";
import type { Point, Shape } from "../encounter";
import type { Arena } from "./arena";
import { FRAGMENT, MOST_CORNERS, PATTERNS, VERTEX } from "./decal-shader";
import type { Extent } from "./outline";

const QUAD = new PlaneGeometry();
const MARGIN = 0.3;
/** Under all else that is transparent. */
const FIRST_ORDER = -100_000;

export interface Paint {
  color: string;
  pattern?: (typeof PATTERNS)[number];
  /** Opacities. */
  body?: number;
  edge?: number;
  marks?: number;
}

export interface Decal {
  shape: Shape;
  at: Point;
  yaw?: number;
  paint: Paint;
  /** How far it has filled up, from 0 to 1. */
  fill?: number | undefined;
  opacity?: number;
  /** Covers all that the shape does not. */
  inverted?: boolean;
}

export const circle = (radius: number): Shape => ({ circle: { radius } });
export const ring = (inner: number, outer: number): Shape => ({ donut: { inner, outer } });
/** It starts at its origin. */
export const lane = (width: number, length: number): Shape => ({
  rectangle: { width, length, ahead: true },
});

/** Shapes painted on the floor, and cut off where it ends. Later ones cover earlier ones. */
export class Decals extends Group {
  private readonly pool: Stamp[] = [];
  private readonly shared = {
    time: { value: 0 },
    floorMap: { value: null as Texture | null },
    floorBox: { value: new Vector3() },
  };
  private extent: Extent | undefined;
  private used = 0;

  layOn({ paint: { texture, box }, extent }: Arena): void {
    this.shared.floorMap.value = texture;
    this.shared.floorBox.value.set(box.min.x, box.min.y, box.max.x - box.min.x);
    this.extent = extent;
  }

  /** Wipes them all, for the next frame. */
  begin(timeS: number): void {
    // It wraps when every pattern does, before a float loses the fractions.
    this.shared.time.value = timeS % 560;
    for (const stamp of this.pool) stamp.mesh.visible = false;
    this.used = 0;
  }

  /** How far from a point the floor can be. */
  reachFrom([x, z]: Point): number {
    const { centre, radius } = this.extent ?? { centre: new Vector2(), radius: 0 };
    return Math.hypot(x - centre.x, z - centre.y) + radius;
  }

  draw(decal: Decal): void {
    if (this.used === this.pool.length) {
      const stamp = new Stamp(this.shared, FIRST_ORDER + this.used);
      this.pool.push(stamp);
      this.add(stamp.mesh);
    }
    this.pool[this.used++]?.show(decal, this.reachFrom(decal.at));
  }
}

class Stamp {
  readonly mesh: Mesh;
  private readonly uniforms = {
    bounds: { value: new Vector4() },
    form: { value: 0 },
    size: { value: new Vector3() },
    corners: { value: new Float32Array(2 * MOST_CORNERS) },
    cornerCount: { value: 1 },
    side: { value: 1 },
    course: { value: new Vector3() },
    fill: { value: 0 },
    color: { value: new Color() },
    weights: { value: new Vector4() },
    pattern: { value: 0 },
  };

  constructor(shared: ShaderMaterial["uniforms"], renderOrder: number) {
    const material = new ShaderMaterial({
      uniforms: { ...shared, ...this.uniforms },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    this.mesh = Object.assign(new Mesh(QUAD, material), { renderOrder, frustumCulled: false });
  }

  show(
    { shape, at, yaw = 0, paint, fill = -1, opacity = 1, inverted }: Decal,
    reach: number,
  ): void {
    const { mesh, uniforms } = this;
    mesh.visible = true;
    mesh.position.set(at[0], 0.03, at[1]);
    // A shape's ahead is -z, and a yaw of zero faces +z.
    mesh.rotation.y = yaw + Math.PI;
    this.takeShape(shape);
    const bounds = uniforms.bounds.value;
    if (inverted) bounds.set(-reach, -reach, reach, reach);
    bounds.clampScalar(-reach, reach).add({ x: -MARGIN, y: -MARGIN, z: MARGIN, w: MARGIN });
    // A shape that runs far past the floor would look full too early.
    const course = uniforms.course.value;
    course.set(Math.max(course.x, -reach), Math.min(course.y, reach), course.z);

    uniforms.side.value = inverted ? -1 : 1;
    uniforms.fill.value = fill;
    // The shader writes it to the screen as it is.
    uniforms.color.value.setStyle(paint.color, LinearSRGBColorSpace);
    uniforms.weights.value.set(paint.body ?? 0, paint.edge ?? 0, paint.marks ?? 0, opacity);
    uniforms.pattern.value = PATTERNS.indexOf(paint.pattern ?? "none");
  }

  private takeShape(shape: Shape): void {
    const { form, size, bounds, course, corners, cornerCount } = this.uniforms;
    if ("polygon" in shape) {
      const points = shape.polygon.slice(0, MOST_CORNERS);
      const [xs, zs] = [points.map(([x]) => x), points.map(([, z]) => z)];
      const { x, y, z, w } = bounds.value.set(
        Math.min(...xs),
        Math.min(...zs),
        Math.max(...xs),
        Math.max(...zs),
      );
      corners.value.set(points.flat());
      [form.value, cornerCount.value] = [2, points.length];
      size.value.set((z - x) / 2, (w - y) / 2, 0);
      course.value.set(-w, -y, 1);
    } else if ("rectangle" in shape) {
      const { width, length, ahead } = shape.rectangle;
      const near = ahead ? 0 : length / 2;
      form.value = 1;
      size.value.set(width / 2, length / 2, near - length / 2);
      bounds.value.set(-width / 2, near - length, width / 2, near);
      course.value.set(-near, length - near, 1);
    } else {
      const round = "donut" in shape ? shape.donut : undefined;
      const outer =
        "donut" in shape ? shape.donut.outer : ("cone" in shape ? shape.cone : shape.circle).radius;
      const half = "cone" in shape ? MathUtils.degToRad(shape.cone.angle / 2) : 4;
      form.value = 0;
      size.value.set(round?.inner ?? 0, outer, half);
      bounds.value.set(-outer, -outer, outer, half <= Math.PI / 2 ? 0 : outer);
      course.value.set(round?.inner ?? 0, outer, 0);
    }
  }
}
