import {
  Box3,
  Color,
  InstancedMesh,
  Matrix4,
  Mesh,
  PerspectiveCamera,
  Scene,
  Vector3,
} from "three";
import { expect, test } from "vitest";
import { edgesOf } from "../src/games/city/amenities/zones";
import { aspectOf } from "../src/games/city/town/aspect";
import { landmarksOf } from "../src/games/city/town/landmarks";
import { type Light, markingsOf, planOf } from "../src/games/city/town/plan";
import { TrafficLights } from "../src/games/city/town/traffic-lights";
import type { CityEntity } from "../src/games/city/types";
import type { Road } from "../src/level/format";
import type { Markings } from "../src/level/roads";
import { Scenery } from "../src/level/scenery";
import { SURFACES } from "../src/level/surfaces";
import { room } from "./city-fixtures";

const TIMES = { green_s: 10, amber_s: 3, red_s: 2 };
const LIGHT: Light = {
  offset_s: 5,
  groups: 2,
  approaches: [{ pos: [-2, 0, -8], yaw: 0, width: 4, group: 0 }],
};
const PLAN = planOf({ lights: [LIGHT], light_plan: TIMES, crossings: [] });

test.each([
  [0, "green", "red"],
  [5, "amber", "red"],
  [8, "red", "red"],
  [10, "red", "green"],
  [20, "red", "amber"],
  [24.9, "red", "red"],
  [25, "green", "red"],
  [-6, "red", "red"],
])("at %d s the groups have %s and %s", (seconds, ...aspects) => {
  expect([0, 1].map((group) => aspectOf(LIGHT, TIMES, group, seconds))).toEqual(aspects);
});

/** The posts and the lit lamps that a driver sees on the way in. */
function signal(seconds: number, onLeft: boolean, ...entities: CityEntity[]) {
  const [scene, camera] = [new Scene(), new PerspectiveCamera()];
  camera.position.set(0, 2, -30);
  camera.lookAt(0, 2, 0);
  camera.updateMatrixWorld();
  new TrafficLights(scene, camera, PLAN, onLeft).draw(room(...entities), seconds, 0);
  const [posts, , , lamps] = scene.children as InstancedMesh[];
  const [pose, color] = [new Matrix4(), new Color()];
  posts!.getMatrixAt(0, pose);
  lamps!.getColorAt(0, color);
  return { postX: pose.elements[12], isGreen: color.g > color.r };
}

const switched = (index: number, green: number): CityEntity => ({
  id: 9,
  kind: "junction",
  index,
  green,
});

test("a lamp follows the time, unless its junction has been switched", () => {
  expect(signal(0, false).isGreen).toBe(true);
  expect(signal(12, false).isGreen).toBe(false);
  expect(signal(12, false, switched(0, 0)).isGreen).toBe(true);
  expect(signal(0, false, switched(0, 1)).isGreen).toBe(false);
  expect(signal(0, false, switched(1, 1)).isGreen).toBe(true);
});

test("a post stands at the kerb of the side that traffic keeps to", () => {
  expect(signal(0, false).postX).toBeCloseTo(-4.6);
  expect(signal(0, true).postX).toBeCloseTo(0.6);
});

test("a replay has no lights and no markings of its own, and its sentries still see", () => {
  const plan = planOf(undefined);
  expect(plan.lights).toEqual([]);
  expect(markingsOf(plan)).toBeUndefined();
  expect(plan.sight.guard_m).toBeGreaterThan(0);
});

/** The corners of the paint on a road along Z, but for its edge lines. */
function paintOn(road: Partial<Road>, markings?: Markings): Vector3[] {
  const roads: Road[] = [
    {
      points: [
        [0, 0, -24],
        [0, 0, 24],
      ],
      width: 10,
      ...road,
    },
  ];
  const { children } = new Scenery({ name: "", spawns: [], roads }, markings);
  return children
    .filter((it): it is Mesh => it instanceof Mesh && it.material === SURFACES.markings)
    .flatMap(({ geometry }) => {
      const corners = geometry.getAttribute("position");
      const normals = geometry.getAttribute("normal");
      return Array.from({ length: corners.count }, (_, index) => {
        expect(normals.getY(index)).toBeCloseTo(1);
        return new Vector3().fromBufferAttribute(corners, index);
      });
    })
    .filter(({ x }) => Math.abs(x) < 4.4);
}

test("a stop line covers its half of the road, and the centre line keeps off a crossing", () => {
  const crossings: Markings["crossings"] = [{ from: [-5, 0, 3], to: [5, 0, 3] }];
  const paint = paintOn({}, markingsOf({ ...PLAN, crossings }));
  const stop = new Box3().setFromPoints(paint.filter(({ z }) => Math.abs(z + 8) < 1));
  expect([stop.min.x, stop.max.x]).toEqual([expect.closeTo(-3.85), expect.closeTo(-0.15)]);
  const zebra = paint.filter(({ z }) => Math.abs(z - 3) < 2);
  expect(zebra).toHaveLength(8 * 6);
  expect(zebra.every(({ z }) => Math.abs(Math.abs(z - 3) - 1.3) < 1e-4)).toBe(true);
});

test("a one-way street has arrows that point along it, in place of a centre line", () => {
  const tips = paintOn({ one_way: true }).filter(({ x }) => x === 0);
  expect(tips.map(({ z }) => z)).toEqual([expect.closeTo(-10.2), expect.closeTo(13.8)]);
  expect(paintOn({}).filter(({ x }) => x === 0)).toEqual([]);
});

test("each sort of zone has an edge of its own colour, and one with no sort is safe", () => {
  const colors = ([undefined, "safe", "guarded", "restricted"] as const).map((sort) => {
    const { geometry } = edgesOf([{ ...(sort && { sort }), pos: [0, 0, 0], size: [9, 3, 9] }])!;
    return new Color().fromBufferAttribute(geometry.getAttribute("color"), 0).getHex();
  });
  expect(colors[0]).toBe(colors[1]);
  expect(new Set(colors).size).toBe(3);
});

test("the minimap has one letter for each place of trade or care", () => {
  const landmarks = landmarksOf({
    name: "",
    spawns: [],
    stations: [
      { sort: "pump", pos: [0, 0, 0] },
      { sort: "pump", pos: [5, 0, 0] },
      { sort: "pump", pos: [300, 0, 0] },
      { sort: "shop", pos: [0, 0, 5] },
      { sort: "locker", pos: [0, 0, 90] },
      { sort: "garage", pos: [0, 0, 9] },
    ],
    role_spawns: [
      { role: "hospital", pos: [0, 0, 0] },
      { role: "traffic", pos: [0, 0, 0] },
      { role: "police", pos: [0, 0, 0] },
    ],
  });
  expect(landmarks.map(({ letter }) => letter).join("")).toBe("FF$GHP");
});
