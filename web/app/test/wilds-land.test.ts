import { Mesh, PerspectiveCamera, Raycaster, Vector3 } from "three";
import { expect, test } from "vitest";
import { WildsCamera } from "../src/games/wilds/camera";
import { groundGeometry } from "../src/games/wilds/land/ground";
import type { Block } from "../src/games/wilds/land/land";
import { Survey } from "../src/games/wilds/land/survey";
import { waterGeometry } from "../src/games/wilds/land/water";
import { hills, landOf } from "./wilds-fixtures";

const TILE = { x: -16, z: 32, size: 16 };
const STILL = { right: 0, up: 0, zoom: 0 };
const deck = (z: number): Block => ({
  part: "deck",
  pos: [0, 5, z],
  rot: [0, 0, 0, 1],
  half: [9, 9, 1],
});
const water = (relief: (x: number) => number) =>
  waterGeometry(new Survey(landOf(relief), TILE, 16), 0);

test("a cell is split from its least corner to its greatest", () => {
  const land = landOf((x, z) => (x === z ? 1 : 0));
  expect(land.heightAt(-2.5, -2.5)).toBe(1);
  expect(land.heightAt(-2.25, -2.75)).toBe(0.5);
});

test("the finest ground is drawn where the collision mesh is", () => {
  const land = landOf(hills);
  const ground = new Mesh(groundGeometry(new Survey(land, TILE, 16)));
  for (let step = 0; step < 40; step++) {
    const [x, z] = [0.1 + step * 0.39, (0.2 + step * 5.3) % 16];
    const [hit] = new Raycaster(new Vector3(x, 99, z), new Vector3(0, -1, 0)).intersectObject(
      ground,
    );
    expect(hit?.point.y).toBeCloseTo(land.heightAt(TILE.x + x, TILE.z + z), 3);
  }
});

test("water covers only the cells that dip under it", () => {
  expect(water(() => 1)).toBeUndefined();
  const stream = water((x) => (x === -8 ? -1 : 1))!;
  stream.computeBoundingBox();
  expect(stream.boundingBox).toMatchObject({
    min: { x: 7, y: 0, z: 0 },
    max: { x: 9, y: 0, z: 16 },
  });
});

test("the nearest causeway is found", () => {
  expect(landOf(hills, [deck(-400), deck(0), deck(400)]).nearestCauseway(900, 250)).toEqual(
    deck(400),
  );
});

test.each([
  ["a slope behind the player", (_: number, z: number) => 5 - z * 0.9, 5],
  ["the water", () => -3, -1.25],
])("a low camera stays above %s", (_, relief, feet) => {
  const [lens, land] = [new PerspectiveCamera(), landOf(relief)];
  new WildsCamera(lens, land).follow({ pos: [0, feet, 0], yaw: 0 }, { ...STILL, up: 0.6 }, 0.016);
  const { x, y, z } = lens.position;
  expect(z).toBeLessThan(-5);
  expect(y).toBeGreaterThan(Math.max(land.heightAt(x, z), 0) + 0.5);
});

test("a causeway behind the player pushes the camera in", () => {
  const lens = new PerspectiveCamera();
  new WildsCamera(
    lens,
    landOf(() => 1, [deck(-4)]),
  ).follow({ pos: [0, 1, 0], yaw: 0 }, STILL, 0.016);
  expect(lens.position.z).toBeGreaterThan(-3);
  expect(lens.position.z).toBeLessThan(-2);
});
