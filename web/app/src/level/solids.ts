import { Box3, type BufferGeometry, DoubleSide, Ray, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { MeshBVH } from "three-mesh-bvh";
import { Shapes } from "../render/shapes";
import { boxFaces, type Faces, frameOf, wedgeFaces } from "./block-shape";
import type { Block, Escalator, Level, Look } from "./format";

/** A camera that dodged every post would never be still. */
const SEEN_THROUGH: (Look | undefined)[] = ["water", "lava", "tree", "lamp"];
const DOWN = new Vector3(0, -1, 0);
const ray = new Ray();

/** Triangles to cast rays at, for the camera and for paint. They decide nothing in the game. */
export class Solids {
  readonly bounds = new Box3();
  private readonly tree: MeshBVH | undefined;

  /** The geometries must be indexed. */
  constructor(geometries: BufferGeometry[]) {
    const bare = geometries
      .filter(({ index }) => index?.count)
      .map((geometry) => {
        const shape = geometry.clone();
        shape.attributes = { position: shape.getAttribute("position") };
        return shape;
      });
    if (bare.length === 0) return;
    this.tree = new MeshBVH(mergeGeometries(bare));
    this.tree.getBoundingBox(this.bounds);
  }

  /** The distance along a unit direction to the first triangle, or `reach` if there is none. */
  distance(from: Vector3, direction: Vector3, reach: number): number {
    return (
      this.tree?.raycastFirst(ray.set(from, direction), DoubleSide, 0, reach)?.distance ?? reach
    );
  }

  /** The height of the first triangle under a point, if there is one within `reach`. */
  heightUnder(from: Vector3, reach: number): number | undefined {
    const drop = this.distance(from, DOWN, reach);
    return drop < reach ? from.y - drop : undefined;
  }
}

/** The bare shape of a level's boxes, ramps and escalators. */
export function blockGeometry({ boxes = [], ramps = [], escalators = [] }: Level): BufferGeometry {
  const shapes = new Shapes();
  const add = (block: Block, { top, bottom, walls }: Faces) => {
    if (SEEN_THROUGH.includes(block.look)) return;
    shapes.within(frameOf(block));
    for (const face of [top, bottom, ...walls]) shapes.polygon(face, 0);
  };
  for (const box of boxes) add(box, boxFaces(box.size));
  for (const ramp of ramps) add(ramp, wedgeFaces(ramp.size));
  for (const escalator of escalators) add(rampOf(escalator), wedgeFaces(escalator.size));
  return indexed(shapes);
}

/** The surfaces of a level's water and lava. */
export function poolGeometry({ boxes = [] }: Level): BufferGeometry {
  const shapes = new Shapes();
  for (const box of boxes.filter(({ look }) => look === "water" || look === "lava")) {
    shapes.within(frameOf(box)).polygon(boxFaces(box.size).top, 0);
  }
  return indexed(shapes);
}

function rampOf(escalator: Escalator): Block {
  const [, rise, run] = escalator.size;
  const middle = new Vector3(0, rise / 2, run / 2).applyMatrix4(frameOf(escalator));
  return { ...escalator, pos: middle.toArray() };
}

function indexed(shapes: Shapes): BufferGeometry {
  return shapes
    .geometry()
    .setIndex(Array.from({ length: shapes.triangles * 3 }, (_, index) => index));
}
