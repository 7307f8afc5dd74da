import { type Mesh, PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";
import type { Level } from "../src/level/format";
import { Scenery } from "../src/level/scenery";
import { overlapOf, planStreets } from "../src/level/streets";
import { SURFACES } from "../src/level/surfaces";
import { titleOf } from "../src/level/title";
import { ChaseCamera } from "../src/render/chase-camera";

const solidsOf = (parts: Partial<Level>) => new Scenery({ name: "", spawns: [], ...parts }).solids;
const heightAt = (parts: Partial<Level>, x: number, z: number) =>
  solidsOf(parts).heightUnder(new Vector3(x, 50, z), 100);

test("a ramp rises along its own +Z", () => {
  const level: Partial<Level> = { ramps: [{ pos: [0, 1, 0], size: [2, 2, 8], yaw_deg: 90 }] };
  expect(heightAt(level, 2, 0)).toBeCloseTo(1.5);
});

test("a positive pitch raises a box's own +Z end", () => {
  const level: Partial<Level> = {
    boxes: [{ pos: [0, 0, 0], size: [2, 0.001, 8], yaw_deg: 90, pitch_deg: 45 }],
  };
  expect(heightAt(level, 2, 0)).toBeCloseTo(2);
});

test("a heightfield's cells are split from their least corner to their greatest", () => {
  const level: Partial<Level> = {
    heightfields: [{ pos: [10, 1, 20], cell: 2, columns: 3, heights: [0, 0, 0, 0, 4, 0] }],
  };
  expect(heightAt(level, 11, 21)).toBeCloseTo(3);
  expect(heightAt(level, 13, 21)).toBeCloseTo(1);
});

test("a level with nothing solid is drawn", () => {
  expect(
    heightAt({ boxes: [{ pos: [0, 0, 0], size: [9, 1, 9], look: "water" }] }, 0, 0),
  ).toBeUndefined();
});

test("streets are cut where roads meet, and lines stop at the other's kerb", () => {
  const { streets } = planStreets([
    {
      width: 8,
      points: [
        [-50, 0, 0],
        [-20, 0, 1],
        [0, 0, 0],
        [50, 0, 0],
      ],
    },
    {
      width: 6,
      points: [
        [0, 0, 0],
        [0, 0, 50],
      ],
    },
  ]);
  expect(streets.map(({ points }) => points.length)).toEqual([3, 2, 2]);
  expect(overlapOf(streets[1]!.start)).toBeCloseTo(3);
  expect(overlapOf(streets[1]!.end)).toBe(0);
});

test("the camera stays out of walls and above the ground, wherever it is turned", () => {
  const camera = new PerspectiveCamera();
  const chase = new ChaseCamera(
    camera,
    solidsOf({
      boxes: [
        { pos: [0, -1, 0], size: [99, 2, 99] },
        { pos: [0, 20, -6], size: [99, 40, 10] },
      ],
    }),
  );
  const subject = { pivot: new Vector3(0, 1.5, 0), yaw: 0, distance: 6, rideSpeed: 0 };
  let farthest = 0;
  for (let frame = 0; frame < 2000; frame++) {
    chase.follow(subject, { right: 0.05, up: Math.sin(frame / 37) * 0.05, zoom: 0 }, 1 / 60);
    expect(camera.position.y).toBeGreaterThan(0.2);
    expect(camera.position.z).toBeGreaterThan(-0.8);
    farthest = Math.max(farthest, camera.position.distanceTo(subject.pivot));
  }
  expect(farthest).toBeCloseTo(6, 1);
});

test.each([
  [1, true],
  [9, false],
])("with a wall %i m behind, the first view turns aside: %s", (gap, turns) => {
  const camera = new PerspectiveCamera();
  const wall = solidsOf({ boxes: [{ pos: [0, 20, -5 - gap], size: [99, 40, 10] }] });
  const chase = new ChaseCamera(camera, wall);
  const subject = { pivot: new Vector3(0, 1.5, 0), yaw: 0, distance: 5, rideSpeed: 0 };
  chase.follow(subject, { right: 0, up: 0, zoom: 0 }, 1 / 60);
  expect(camera.position.distanceTo(subject.pivot)).toBeGreaterThan(4.5);
  expect(chase.yaw !== 0).toBe(turns);
});

test("a map's walls have windows on their fronts, and its roofs and a model's walls have none", () => {
  const meshes: Level["meshes"] = [
    {
      vertices: [
        [0, 0, 0],
        [0, 10, 0],
        [12, 0, 0],
        [12, 10, 0],
        [0, 10, 5],
      ],
      triangles: [
        [0, 1, 3],
        [0, 3, 2],
        [1, 4, 3],
      ],
    },
  ];
  const facadeOf = (windows: boolean) =>
    (
      new Scenery({ name: "", spawns: [], meshes: [{ ...meshes[0]!, windows }] }).children as Mesh[]
    ).find(({ material }) => material === SURFACES.facade)?.geometry;
  expect(facadeOf(false)).toBeUndefined();
  const facade = facadeOf(true)!;
  const pattern = facade.getAttribute("pattern");
  expect(pattern.count).toBe(6);
  expect([pattern.getX(2) - pattern.getX(0), pattern.getY(2)]).toEqual([4, 3]);
  expect(facade.getAttribute("normal").getZ(0)).toBe(-1);
});

test("an id reads as a title, and an author's name stays", () => {
  const names = ["main-riverside", "évry", "test-flat", "iPark"];
  const titles = names.map((name) => titleOf({ name, spawns: [] }));
  expect(titles).toEqual(["Riverside", "Évry", "test-flat", "iPark"]);
});
