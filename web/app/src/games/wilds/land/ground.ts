import { BufferAttribute, BufferGeometry, Color, MathUtils, Vector3 } from "three";
import { soilColor } from "./soil";
import type { Survey } from "./survey";

/** How far a skirt hangs, in cells. It hides the gap beside a tile of another size. */
const SKIRT_CELLS = 2;
const color = new Color();
const normal = new Vector3();

/** The two triangles of a cell whose least corner is `at`, split as the collision mesh is. */
export function cellTriangles(at: number, rowLength: number): number[] {
  return [at, at + rowLength, at + rowLength + 1, at, at + rowLength + 1, at + 1];
}

/** A tile's ground, from its least corner. The grid has one more ring, folded down as a skirt. */
export function groundGeometry(survey: Survey): BufferGeometry {
  const { cells, step } = survey;
  const side = cells + 3;
  const attribute = (width: number): BufferAttribute =>
    new BufferAttribute(new Float32Array(side * side * width), width);
  const [positions, normals, colors] = [attribute(3), attribute(3), attribute(3)];
  const patterns = attribute(2);
  const indices: number[] = [];
  const distant = MathUtils.smoothstep(step, 2, 16);

  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const at = row * side + column;
      const [i, j] = [MathUtils.clamp(column - 1, 0, cells), MathUtils.clamp(row - 1, 0, cells)];
      const drop = i === column - 1 && j === row - 1 ? 0 : SKIRT_CELLS * step;
      const spot = survey.spot(i, j);
      positions.setXYZ(at, i * step, survey.y(i, j) - drop, j * step);
      survey.normal(i, j, normal).toArray(normals.array, at * 3);
      soilColor(spot, distant, color).toArray(colors.array, at * 3);
      patterns.setXY(at, spot.x, spot.z);
      if (row < side - 1 && column < side - 1) indices.push(...cellTriangles(at, side));
    }
  }
  return new BufferGeometry()
    .setIndex(indices)
    .setAttribute("position", positions)
    .setAttribute("normal", normals)
    .setAttribute("color", colors)
    .setAttribute("pattern", patterns);
}
