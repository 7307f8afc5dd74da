import { Box3, type BufferGeometry, Matrix4, Ray, Triangle, Vector3 } from "three";
import { expect, test } from "vitest";
import { carve } from "../src/games/city/models/clipping";
import { doorPose } from "../src/games/city/models/doorways";
import { modelOf } from "../src/games/city/models/fleet";
import { type ShapeName, SHAPES } from "../src/games/city/shapes";

const NAMES = Object.keys(SHAPES) as ShapeName[];
const OPEN = ["buggy", "motorbike", "scooter", "trailer"];
const GLAZED = NAMES.filter((name) => !OPEN.includes(name));

const boxOf = (geometry: BufferGeometry) =>
  new Box3().setFromBufferAttribute(geometry.getAttribute("position") as never);

function meets(geometry: BufferGeometry | undefined, ray: Ray): boolean {
  if (!geometry) return false;
  const [corners, face] = [geometry.getAttribute("position"), new Triangle()];
  for (let first = 0; first < corners.count; first += 3) {
    const { a, b, c } = face.setFromAttributeAndIndices(corners, first, first + 1, first + 2);
    if (ray.intersectTriangle(a, b, c, false, new Vector3())) return true;
  }
  return false;
}

test.each(NAMES)("the %s fills its row of the table, with few triangles", (name) => {
  const { length_m, width_m, heights_m, two_wheeler, features } = SHAPES[name];
  const { whole, hubs, lamps } = modelOf(name);
  const box = boxOf(whole.solid);
  for (const { pos, radius, width } of hubs) {
    const size = new Vector3(width, 2 * radius, 2 * radius);
    box.union(new Box3().setFromCenterAndSize(new Vector3(...pos), size));
  }
  const size = box.getSize(new Vector3());
  expect(box.min.y).toBeCloseTo(0);
  expect(Math.abs(size.z - length_m)).toBeLessThan(0.3);
  // Mirrors and awnings stand out, and signs stand on top.
  expect(Math.abs(size.x - width_m)).toBeLessThan(0.35);
  expect(size.y).toBeGreaterThan(heights_m[2] - 0.05);
  expect(size.y).toBeLessThan(heights_m[2] + (features.includes("roof_sign") ? 1.5 : 0.45));
  expect(whole.solid.getAttribute("position").count / 3).toBeLessThan(3000);

  expect(hubs.map(({ flatBits }) => flatBits)).toEqual(two_wheeler ? [3, 12] : [1, 2, 4, 8]);
  const kinds = lamps.map(({ lamp }) => lamp);
  expect(kinds).toContain("tail");
  expect(kinds.includes("head")).toBe(name !== "trailer");
  expect(kinds.includes("blue")).toBe(features.includes("light_bar"));
});

test.each(GLAZED)("the driver of the %s looks out through glass", (name) => {
  const { seats, floor_m } = SHAPES[name];
  const [x, z] = seats[0]!;
  const gaze = new Ray(new Vector3(x + 0.01, floor_m + 0.89, z), new Vector3(0, 0, 1));
  const { solid, glass } = modelOf(name).whole;
  expect([meets(glass, gaze), meets(solid, gaze)]).toEqual([true, false]);
});

test.each(GLAZED)("every seat of the %s has a door, which leaves a way in", (name) => {
  const { doors, shell, whole } = modelOf(name);
  const places = new Set(doors.flatMap(({ way }) => way.places));
  expect([...places].toSorted()).toEqual([...SHAPES[name].seats.keys()]);
  for (const { way, panel } of doors.filter((door) => door.way.motion !== "lid")) {
    const { face, span, heights, hinge } = way;
    const [along, y] = [span[0] * 0.6 + span[1] * 0.4, heights[0] * 0.35 + heights[1] * 0.65];
    const out = new Vector3(Math.sign(hinge[0]), 0, 0);
    const from = new Vector3(hinge[0] * 0.8, y, along);
    if (face === "back") out.set(0, 0, -1);
    if (face === "back") from.set(along, y, hinge[1] + 0.3);
    const ray = new Ray(from, out);
    expect(meets(whole.solid, ray) || meets(whole.glass, ray)).toBe(true);
    expect(meets(shell.solid, ray) || meets(shell.glass, ray)).toBe(false);

    const middle = boxOf(panel.solid).getCenter(new Vector3());
    const moved = (open: number) =>
      middle
        .clone()
        .applyMatrix4(doorPose(way, open, new Matrix4()))
        .sub(middle);
    expect(moved(0).length()).toBeCloseTo(0);
    expect(way.motion === "scissor" ? moved(1).y : moved(1).dot(out)).toBeGreaterThan(0.1);
  }
});

const area = (polygon: readonly (readonly number[])[]) =>
  polygon.reduce((sum, [, y, z], index) => {
    const [, nextY, nextZ] = polygon[(index + 1) % polygon.length]!;
    return sum + (y! * nextZ! - z! * nextY!) / 2;
  }, 0);

test("carving a polygon loses none of it", () => {
  const wall = [
    [0, 0, 4],
    [0, 0, 0],
    [0, 3, 0],
  ] as const;
  const { inside, outside } = carve(wall, [2, 1, 2], [1, 0.5, 1]);
  expect(area(inside)).toBeCloseTo(0.5);
  expect(outside.reduce((sum, piece) => sum + area(piece), 0)).toBeCloseTo(5.5);
  expect(carve(wall, [2, 5, 6])).toEqual({ inside: [], outside: [wall] });
});
