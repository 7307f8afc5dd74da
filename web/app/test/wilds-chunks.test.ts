import { BufferGeometry, Group, Mesh } from "three";
import { expect, test } from "vitest";
import { Chunks } from "../src/games/wilds/land/chunks";
import { chooseTiles, cover, type Detail, type Tile } from "../src/games/wilds/land/quadtree";

const DETAIL: Detail = { finest: 32, coarsest: 512, split: 1.5, reach: 1200 };
const at = (x: number, z: number, height = 0) => ({ x, z, height });
const under = (tiles: Tile[], x: number, z: number): Tile[] =>
  tiles.filter((it) => x >= it.x && x < it.x + it.size && z >= it.z && z < it.z + it.size);
const leaves = (x: number, z: number, height = 0): Tile[] =>
  cover(chooseTiles(at(x, z, height), DETAIL), () => true);

/** How many tiles lie under each of many points within reach. */
function depths(tiles: Tile[], x: number, z: number): Set<number> {
  const spiral = Array.from({ length: 400 }, (_, step) => {
    const radius = DETAIL.reach * (step / 400) ** 2;
    return under(tiles, x + Math.sin(step) * radius, z + Math.cos(step) * radius).length;
  });
  return new Set(spiral);
}

function layer() {
  const parent = new Group();
  const tally = { built: 0, freed: 0 };
  const chunks = new Chunks(parent, DETAIL, (tile) => {
    const mesh = new Mesh(new BufferGeometry());
    mesh.geometry.addEventListener("dispose", () => tally.freed++);
    mesh.userData = tile;
    tally.built++;
    return mesh;
  });
  return { chunks, tally, shown: () => parent.children.map((it) => it.userData as Tile) };
}

test.each([
  [0, 0],
  [-700.5, 1300],
  [3999, -3999],
])("the tiles about (%d, %d) cover the ground once, and are finest there", (x, z) => {
  const tiles = leaves(x, z);
  expect(depths(tiles, x, z)).toEqual(new Set([1]));
  expect(under(tiles, x + 40, z - 40)[0]?.size).toBe(32);
  expect(under(tiles, x + 1190, z)[0]?.size).toBeGreaterThanOrEqual(256);
});

test("an eye high in the air needs no fine tiles", () => {
  expect(under(leaves(5, 5, 300), 5, 5)[0]?.size).toBe(128);
});

test("with no time to spare, a frame builds one tile, and the nearest detail comes first", () => {
  const { chunks, tally, shown } = layer();
  for (let frame = 1; frame <= 17; frame++) {
    chunks.follow(at(200, 200), () => false);
    expect(tally.built).toBe(frame);
    expect(under(shown(), 200, 200)).toHaveLength(1);
  }
  expect(under(shown(), 200, 200)[0]?.size).toBe(32);
});

test("a long walk keeps a bounded number of tiles, and frees the rest", () => {
  const { chunks, tally, shown } = layer();
  let most = 0;
  for (let along = -3900; along <= 3900; along += 20) {
    chunks.follow(at(along, along * 0.7), () => true);
    most = Math.max(most, chunks.count);
  }
  expect(most).toBeLessThan(400);
  expect(tally.built).toBeGreaterThan(most * 8);
  expect(tally.built - tally.freed).toBe(chunks.count);
  expect(depths(shown(), 3900, 2730)).toEqual(new Set([1]));
});

test("pacing to and fro builds nothing twice", () => {
  const { chunks, tally } = layer();
  const pace = () => [93, 99].forEach((x) => chunks.follow(at(x, 10), () => true));
  pace();
  const { built } = tally;
  pace();
  expect(tally).toEqual({ built, freed: 0 });
});
