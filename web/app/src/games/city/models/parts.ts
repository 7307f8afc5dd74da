import { type BufferGeometry, CylinderGeometry, Quaternion, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { type Point, Shapes } from "../../../render/shapes";
import { type Finish, type Role, ROLES } from "./finishes";
import type { Panel } from "./vehicle-model";

const UP = new Vector3(0, 1, 0);
/** The share of a vehicle's half length, from its middle, beyond which a crash crumples it. */
const CRUMPLES_FROM = 0.55;

/** Collects shapes, each with a finish. */
export class Parts {
  private readonly byRole = new Map<Role, Shapes>();

  polygon(corners: readonly Point[], finish: Finish): this {
    return this.add(finish, (shapes, color) => shapes.polygon(corners, color));
  }

  box(middle: Point, size: Point, finish: Finish): this {
    return this.add(finish, (shapes, color) => shapes.box(middle, size, color));
  }

  /** A box on each side. */
  pair([x, y, z]: Point, size: Point, finish: Finish): this {
    return this.box([x, y, z], size, finish).box([-x, y, z], size, finish);
  }

  loft(rings: readonly (readonly Point[])[], finish: Finish): this {
    return this.add(finish, (shapes, color) => shapes.loft(rings, color));
  }

  solid(geometry: BufferGeometry, at: Point, finish: Finish, scale?: Point): this {
    return this.add(finish, (shapes, color) => shapes.solid(geometry, at, color, scale));
  }

  /** A tube through some points. */
  rod(points: readonly Point[], radius: number, finish: Finish): this {
    points.slice(1).forEach((to, index) => {
      const from = points[index]!;
      const along = new Vector3(...to).sub(new Vector3(...from));
      const length = along.length();
      const tube = new CylinderGeometry(radius, radius, length, radius > 0.07 ? 10 : 5)
        .translate(0, length / 2, 0)
        .applyQuaternion(new Quaternion().setFromUnitVectors(UP, along.normalize()));
      this.solid(tube, from, finish);
    });
    return this;
  }

  /** A tube on each side. */
  rods(points: readonly Point[], radius: number, finish: Finish): this {
    const others = points.map(([x, y, z]): Point => [-x, y, z]);
    return this.rod(points, radius, finish).rod(others, radius, finish);
  }

  /** A side view of `[z, y, half width]` corners, anticlockwise from the left, made solid. */
  slab(outline: readonly Point[], finish: Finish): this {
    const side = (way: number) => outline.map(([z, y, half]): Point => [way * half, y, z]);
    return this.loft([side(-1), side(1)], finish);
  }

  /**
   * Joins collections into a panel. Each corner's `pattern` is its role, and how far a crash moves
   * it, which is most at the ends of a vehicle of this length.
   */
  static panel(all: readonly Parts[], length = Infinity): Panel {
    const solids: BufferGeometry[] = [];
    const panes: BufferGeometry[] = [];
    for (const [role, shapes] of all.flatMap((parts) => [...parts.byRole])) {
      const geometry = shapes.geometry();
      const { position, pattern } = geometry.attributes;
      for (let index = 0; index < position!.count; index++) {
        const out = Math.abs(position!.getZ(index)) / (length / 2);
        const crush = Math.max(out - CRUMPLES_FROM, 0) / (1 - CRUMPLES_FROM);
        pattern!.setXY(index, ROLES.indexOf(role), crush * Math.min(length / 4, 1));
      }
      (role === "glass" ? panes : solids).push(geometry);
    }
    return {
      solid: mergeGeometries(solids),
      glass: panes.length > 0 ? mergeGeometries(panes) : undefined,
    };
  }

  private add(finish: Finish, draw: (shapes: Shapes, color: string) => void): this {
    const { role, color } =
      typeof finish === "string" ? { role: "plain" as const, color: finish } : finish;
    const shapes = this.byRole.get(role) ?? new Shapes();
    this.byRole.set(role, shapes);
    draw(shapes, color);
    return this;
  }
}
