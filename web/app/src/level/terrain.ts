import { BufferAttribute, BufferGeometry, Color, MathUtils } from "three";
import type { Batches } from "./batches";
import { GRASS_COLOR } from "./blocks";
import { drawWall, wallAt } from "./facades";
import type { Heightfield, TriangleMesh } from "./format";

const ROCK = new Color("#9b9183");
const MESH_COLOR = "#b9b4a8";

/** Splits each cell on the diagonal that the physics uses. Steep ground turns to rock. */
export function heightfieldGeometry({
  pos,
  cell,
  columns,
  heights,
  color,
}: Heightfield): BufferGeometry {
  const positions = new BufferAttribute(new Float32Array(heights.length * 3), 3);
  const patterns = new BufferAttribute(new Float32Array(heights.length * 2), 2);
  const indices: number[] = [];
  heights.forEach((height, index) => {
    const [x, z] = [(index % columns) * cell, Math.floor(index / columns) * cell];
    positions.setXYZ(index, pos[0] + x, pos[1] + height, pos[2] + z);
    patterns.setXY(index, x, z);
    const opposite = index + columns + 1;
    if (opposite % columns !== 0 && opposite < heights.length) {
      indices.push(index, opposite - 1, opposite, index, opposite, index + 1);
    }
  });
  const geometry = new BufferGeometry()
    .setAttribute("position", positions)
    .setAttribute("pattern", patterns)
    .setIndex(indices);
  geometry.computeVertexNormals();

  const normals = geometry.getAttribute("normal");
  const colors = new BufferAttribute(new Float32Array(heights.length * 3), 3);
  const [flat, mixed] = [new Color(color ?? GRASS_COLOR), new Color()];
  for (let index = 0; index < heights.length; index++) {
    mixed.lerpColors(ROCK, flat, MathUtils.smoothstep(normals.getY(index), 0.7, 0.88));
    colors.setXYZ(index, mixed.r, mixed.g, mixed.b);
  }
  return geometry.setAttribute("color", colors);
}

/** A mesh's bare shape, for rays. */
export function meshGeometry({ vertices, triangles }: TriangleMesh): BufferGeometry {
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(new Float32Array(vertices.flat()), 3))
    .setIndex(triangles.flat());
}

export function drawMesh(batches: Batches, mesh: TriangleMesh): void {
  const { vertices, triangles, colors = [] } = mesh;
  const parsed = new Map([...new Set(colors)].map((text) => [text, new Color(text)]));
  const fallback = new Color(colors[0] ?? MESH_COLOR);
  for (let index = 0; index < triangles.length; index++) {
    const color = parsed.get(colors[index] ?? "") ?? fallback;
    const wall = mesh.windows ? wallAt(mesh, index) : undefined;
    if (wall) {
      drawWall(batches, wall, color);
      index++;
      continue;
    }
    const corners = triangles[index]!.map((corner) => vertices[corner]!);
    const [x, , z] = corners[0]!;
    batches.near("twoSided", x, z).polygon(corners, color);
  }
}
