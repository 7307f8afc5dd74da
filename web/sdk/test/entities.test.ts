import { expect, test } from "vitest";
import { EntityDecoder, type Schema } from "../src";

const schema: Schema = [
  { name: "coin", fields: [{ name: "pos", type: "vector" }] },
  {
    name: "robot",
    fields: [
      { name: "bag", type: "list", capacity: 3 },
      { name: "mood", type: "choice", options: ["calm", "cross"] },
      { name: "awake", type: "flag" },
      { name: "rot", type: "rotation" },
      { name: "yaw", type: "angle" },
      { name: "target", type: "entity" },
      { name: "score", type: "integer" },
      { name: "fuel", type: "number" },
    ],
  },
];

const coin = (id: number, x = 1) => [id, 0, x, 2, 3];
const robot = (id: number, bag = [2, 8, 9, 0]) => [
  id,
  1,
  ...bag,
  1,
  0,
  0,
  0.6,
  0,
  0.8,
  1.5,
  7,
  -4,
  0.25,
];

function decoding() {
  const decoder = new EntityDecoder(schema);
  return (...rows: number[][]) => {
    decoder.decode(Float64Array.from(rows.flat()));
    return decoder.entities;
  };
}

test("every field type is read by the schema", () => {
  expect([...decoding()(robot(5), coin(7)).values()]).toEqual([
    {
      id: 5,
      kind: "robot",
      bag: [8, 9],
      mood: "cross",
      awake: false,
      rot: [0, 0.6, 0, 0.8],
      yaw: 1.5,
      target: 7,
      score: -4,
      fuel: 0.25,
    },
    { id: 7, kind: "coin", pos: [1, 2, 3] },
  ]);
});

test("an entity keeps its object and its arrays", () => {
  const decode = decoding();
  const first = decode(coin(7)).get(7)!;
  const pos = Reflect.get(first, "pos");
  expect(decode(coin(7, 50)).get(7)).toBe(first);
  expect(pos).toEqual([50, 2, 3]);
});

test("a list shrinks", () => {
  const decode = decoding();
  decode(robot(5, [3, 1, 2, 3]));
  expect(decode(robot(5, [1, 4, 0, 0])).get(5)).toHaveProperty("bag", [4]);
});

test("an absent entity goes, even when another takes its place", () => {
  const decode = decoding();
  decode(coin(1), coin(2));
  expect([...decode(coin(2), coin(3)).keys()]).toEqual([2, 3]);
  expect(decode().size).toBe(0);
});

test("an id reused by another kind keeps no old field", () => {
  const decode = decoding();
  decode(robot(5));
  expect(decode(coin(5)).get(5)).toEqual({ id: 5, kind: "coin", pos: [1, 2, 3] });
});

test.each([[[1]], [[1, 9, 0, 0, 0]], [[1, 0, 0, 0]]])("the row %j is refused", (row) => {
  expect(() => decoding()(row)).toThrow("does not fit the game's schema");
});

test("an unknown field type is named", () => {
  const newer = JSON.parse('[{"name":"a","fields":[{"name":"b","type":"matrix"}]}]');
  expect(() => new EntityDecoder(newer)).toThrow("matrix");
});
