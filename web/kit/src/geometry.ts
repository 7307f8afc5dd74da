import {
  BoxGeometry,
  BufferGeometry,
  Color,
  EdgesGeometry,
  Float32BufferAttribute,
  Quaternion,
  Vector3,
} from "three";
import type { Box, Shapes, Trigger } from "./types";

const CUBE = new BoxGeometry(2, 2, 2);
const CUBE_FACES = cornersOf(CUBE.toNonIndexed());
const CUBE_EDGES = cornersOf(new EdgesGeometry(CUBE));

/** The faces of some shapes as one geometry, coloured by vertex. */
export function solidOf({ boxes, meshes }: Shapes, defaultColor: string): BufferGeometry {
  const pieces = [
    ...boxes.map((box) => ({ color: box.color, corners: fitted(CUBE_FACES, box) })),
    ...meshes.map(({ color, vertices, triangles }) => ({
      color,
      corners: triangles.flat().map((index) => new Vector3(...vertices[index]!)),
    })),
  ];
  const colors = pieces.flatMap(({ color, corners }) => {
    const rgb = new Color(color ?? defaultColor).toArray();
    return corners.flatMap(() => rgb);
  });
  const solid = new BufferGeometry().setFromPoints(pieces.flatMap(({ corners }) => corners));
  solid.setAttribute("color", new Float32BufferAttribute(colors, 3)).computeVertexNormals();
  return solid;
}

/** The edges of some shapes, as pairs of points. */
export function outlineOf({ boxes, meshes }: Shapes): BufferGeometry {
  const creases = cornersOf(new EdgesGeometry(solidOf({ boxes: [], meshes }, "white")));
  const edges = boxes.flatMap((box) => fitted(CUBE_EDGES, box));
  return new BufferGeometry().setFromPoints([...edges, ...creases]);
}

export function outlineOfTriggers(triggers: Trigger[]): BufferGeometry {
  return new BufferGeometry().setFromPoints(triggers.flatMap((it) => fitted(CUBE_EDGES, it)));
}

function fitted(corners: Vector3[], { pos, rot, half }: Omit<Box, "color">): Vector3[] {
  const [size, turn, centre] = [new Vector3(...half), new Quaternion(...rot), new Vector3(...pos)];
  return corners.map((corner) => corner.clone().multiply(size).applyQuaternion(turn).add(centre));
}

function cornersOf(geometry: BufferGeometry): Vector3[] {
  const points = geometry.getAttribute("position");
  return Array.from({ length: points.count }, (_, at) =>
    new Vector3().fromBufferAttribute(points, at),
  );
}
