import { Matrix4, Mesh, Quaternion, Vector3 } from "three";
import { patterned } from "../../../render/patterned";
import { type PatternPoint, type Point, ring, Shapes } from "../../../render/shapes";
import type { Block } from "./land";

/** Courses of dressed stone. `p` is in metres. */
const MASONRY = /* glsl */ `
  vec2 stone = p / vec2(1.1, 0.55);
  stone.x += floor(stone.y) * 0.5;
  color *= 1.0 + (chance(floor(stone)) - 0.5) * 0.3 * detail(stone);
  color *= 1.0 - 0.4 * max(band(stone.x, 0.0, 0.035), band(stone.y, 0.0, 0.07));`;

const PAVING = "#c6c3b6";
const WALL = "#b2b3ae";
const COPING = "#d8d6cc";
const PENNANT = "#ff6a45";
const POLE_HEIGHT = 3.6;
/** The parts overlap with their sides in one plane, where they would flicker. */
const RELIEF: Record<Block["part"], number> = { ramp: -0.02, deck: 0, parapet: 0.02 };
const UNIT = new Vector3(1, 1, 1);

/** Every causeway, in one draw call. */
export function causewayMesh(blocks: readonly Block[]): Mesh {
  const shapes = new Shapes();
  for (const block of blocks) {
    const rot = new Quaternion().fromArray(block.rot);
    shapes.within(new Matrix4().compose(new Vector3().fromArray(block.pos), rot, UNIT));
    drawBlock(shapes, block);
    const level = Math.hypot(rot.x, rot.z) < 0.01;
    if (block.part === "parapet" && level) for (const end of [-1, 1]) drawPost(shapes, block, end);
  }
  const mesh = new Mesh(shapes.geometry(), patterned(MASONRY));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

function drawBlock(shapes: Shapes, { part, half: [x, y, halfZ] }: Block): void {
  const z = halfZ + RELIEF[part];
  const [low, high] = [ring(-y, x, -z, z), ring(y, x, -z, z)];
  const top = high.map(([along, , across]): PatternPoint => [across, along]);
  shapes.polygon(high, part === "parapet" ? COPING : PAVING, top);
  low.forEach((corner, side) => {
    const next = (side + 1) % low.length;
    const face = [corner, low[next]!, high[next]!, high[side]!];
    shapes.polygon(
      face,
      WALL,
      face.map((it): PatternPoint => [side % 2 ? it[2] : it[0], it[1] - y]),
    );
  });
}

/** A pennant on the end of a parapet, which shows a crossing from afar. */
function drawPost(shapes: Shapes, { half: [halfX, y, halfZ] }: Block, end: number): void {
  const x = end * (halfX - halfZ);
  const width = halfZ * 2 + 0.14;
  shapes.box([x, 0.1, 0], [width, 2 * y + 0.2, width], COPING);
  shapes.box([x, y + POLE_HEIGHT / 2, 0], [0.09, POLE_HEIGHT, 0.09], "#6b4c34");
  const top = y + POLE_HEIGHT - 0.1;
  const flag: Point[] = [
    [x, top, 0],
    [x, top - 0.8, 0],
    [x + 1, top - 0.5, 1.2],
  ];
  shapes.polygon(flag, PENNANT).polygon(flag.toReversed(), PENNANT);
}
