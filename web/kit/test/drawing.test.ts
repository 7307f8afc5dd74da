import { Box3, type Mesh, type MeshLambertMaterial, PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";
import { Bodies } from "../src/bodies";
import { ChaseCamera } from "../src/chase-camera";
import { solidOf } from "../src/geometry";
import { seatColor } from "../src/index";
import { Level } from "../src/level";
import { Overlay } from "../src/overlay";
import { Parts } from "../src/parts";
import { People } from "../src/people";
import { Ropes } from "../src/ropes";
import type { Joint, TriangleMesh } from "../src/types";
import { body, CUBE, player, QUARTER, room, rounded, SCENE } from "./fixtures";

const parts = new Parts(SCENE.prefabs);

test("boxes and meshes become one geometry, each in its colour", () => {
  const vertices: TriangleMesh["vertices"] = [CUBE.pos, [0, 4, 0], [0, 0, 1]];
  const solid = solidOf(
    {
      boxes: [{ pos: [1, 0, 0], rot: QUARTER, half: [1, 1, 3], color: "#ff0000" }],
      meshes: [{ vertices, triangles: [[0, 1, 2]], color: null }],
    },
    "#0000ff",
  );
  solid.computeBoundingBox();
  expect(rounded(solid.boundingBox!.max)).toEqual([4, 4, 1]);
  const colors = [...solid.getAttribute("color").array];
  expect([...colors.slice(0, 3), ...colors.slice(-3)]).toEqual([1, 0, 0, 0, 0, 1]);
});

test("a body of an unknown prefab is left out, and the one in reach glows", () => {
  const bodies = new Bodies(parts);
  const entities = room(body(), body({ id: 3, prefab: 9 }), body({ id: 4, part: 9 }));
  const counts = [0, 2, 3].map((reach) => (bodies.draw(entities, reach), bodies.children.length));
  expect(counts).toEqual([1, 2, 1]);
});

test("a player is a person or a ragdoll in their colour, never both", () => {
  const [bodies, people] = [new Bodies(parts), new People()];
  const draw = (down: number): number[] => {
    const entities = room(player({ down }), body({ person: 1 }));
    bodies.draw(entities, 0);
    people.draw(entities, 0.016);
    return [people.children.length, bodies.children.length];
  };
  expect(draw(0)).toEqual([1, 0]);
  expect(draw(30)).toEqual([0, 1]);
  const { color } = (bodies.children[0] as Mesh).material as MeshLambertMaterial;
  expect(`#${color.getHexString()}`).toBe(seatColor(1));
});

test("hands go to the held point", () => {
  const people = new People();
  const holder = player({ yaw: Math.PI / 2, grip: 2, grip_at: [0, 0, -1] });
  people.draw(room(holder, body({ pos: [2, 1.4, 0], rot: QUARTER })), 1);
  expect(new Box3().setFromObject(people).max.x).toBeCloseTo(1, 1);
});

test("a rope runs between its anchors, and a hinge is not drawn", () => {
  const ropes = new Ropes();
  const anchors: Pick<Joint, "pos_a" | "pos_b"> = { pos_a: [0, 5, 0], pos_b: [0, 0, 1] };
  const rope: Joint = { id: 5, kind: "joint", sort: "rope", a: 0, b: 2, ...anchors };
  const others: Joint[] = [
    { ...rope, id: 6, sort: "hinge" },
    { ...rope, id: 7, b: 99 },
  ];
  ropes.draw(room(body({ pos: [1, 0, 0], rot: QUARTER }), rope, ...others));
  expect(ropes.children).toHaveLength(1);
  const ends = [0, 1].map((z) => rounded(ropes.children[0]!.localToWorld(new Vector3(0, 0, z))));
  expect(ends.flat()).toEqual([0, 5, 0, 2, 0, 0]);
});

test("the overlay draws a body where the host has it too", () => {
  const overlay = new Overlay(SCENE, parts);
  overlay.draw(room(body()), room(body({ pos: [3, 0, 0] })));
  const { min, max } = new Box3().setFromObject(overlay);
  expect([min.x, max.x]).toEqual([-0.5, 3.5]);
});

test("the camera starts behind the player, and stays on their side of a wall", () => {
  const level = new Level({ ...SCENE, boxes: [{ ...CUBE, pos: [-3.5, 0, 0], half: [0.5, 9, 9] }] });
  const camera = new PerspectiveCamera();
  const look = { right: 0, up: 0, zoom: 0 };
  new ChaseCamera(camera).follow(player({ yaw: Math.PI / 2 }), look, level.walls(room()), 0.016);
  expect(camera.position.x).toBeGreaterThan(-3);
  expect(camera.position.x).toBeLessThan(-2);
});
