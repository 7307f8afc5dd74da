import { Box3, InstancedMesh, Matrix4, PerspectiveCamera, Scene, Vector3 } from "three";
import { expect, test } from "vitest";
import { Escalators } from "../src/games/city/fixtures/escalators";
import { Animator } from "../src/games/city/people/animator";
import { Crowd } from "../src/games/city/people/crowd";
import { outfitOf } from "../src/games/city/people/outfits";
import type { Pedestrian } from "../src/games/city/types";
import { pedestrian, room } from "./city-fixtures";

const ROLES = [
  "guard",
  "civilian",
  "commuter",
  "jogger",
  "shopkeeper",
  "chaser",
  "officer",
] as const;
const dog = (fields: Partial<Pedestrian> = {}) => pedestrian({ id: 8, role: "dog", ...fields });

function draw(...people: Pedestrian[]): InstancedMesh[] {
  const [scene, camera] = [new Scene(), new PerspectiveCamera()];
  camera.position.set(0, 1, 30);
  camera.updateMatrixWorld();
  new Crowd(scene, camera, new Escalators(scene, [])).draw(room(...people), 0);
  return scene.children.filter(
    (it): it is InstancedMesh => it instanceof InstancedMesh && it.visible,
  );
}

function extent(meshes: InstancedMesh[]): Box3 {
  const [box, pose, corner] = [new Box3(), new Matrix4(), new Vector3()];
  for (const mesh of meshes) {
    const corners = mesh.geometry.getAttribute("position");
    for (let copy = 0; copy < mesh.count; copy++) {
      mesh.getMatrixAt(copy, pose);
      for (let index = 0; index < corners.count; index++) {
        box.expandByPoint(corner.fromBufferAttribute(corners, index).applyMatrix4(pose));
      }
    }
  }
  return box;
}

test("each role has clothes of its own, and a crowd takes no more calls than one of each", () => {
  const costumes = ROLES.map((role) => JSON.stringify(outfitOf(pedestrian({ role })).garments));
  expect(new Set(costumes).size).toBe(ROLES.length);
  const crowd = (length: number) =>
    Array.from({ length }, (_, id) => pedestrian({ id, role: ROLES[id % ROLES.length]! }));
  expect(draw(...crowd(70))).toHaveLength(draw(...crowd(ROLES.length)).length);
});

test("one who is indoors is not drawn", () => {
  expect(draw(pedestrian({ role: "shopkeeper", mood: "indoors" }))).toEqual([]);
});

test("one who takes fright throws up their arms, and lowers them afterwards", () => {
  const animator = new Animator();
  const shoulderAfter = (mood: Pedestrian["mood"], frames: number) =>
    Array.from({ length: frames }, () =>
      animator.advance(pedestrian({ mood }), undefined, undefined, 1 / 60),
    ).at(-1)!.left.shoulder;
  expect(shoulderAfter("calm", 5)).toBeCloseTo(0);
  expect(shoulderAfter("fleeing", 1)).toBeLessThan(1);
  expect(shoulderAfter("fleeing", 40)).toBeGreaterThan(2);
  expect(shoulderAfter("calm", 40)).toBeCloseTo(0);
});

test.each(["calm", "sniffing", "sitting"] as const)(
  "a dog that is %s is knee high, and on the ground",
  (mood) => {
    const { min, max } = extent(draw(dog({ mood })));
    expect(Math.abs(min.y)).toBeLessThan(0.08);
    expect(max.y).toBeLessThan(0.9);
  },
);

test("a dog stretches out in a jump, and lies down when it is dead", () => {
  expect(extent(draw(dog({ grounded: false }))).min.y).toBeGreaterThan(0.02);
  expect(extent(draw(dog({ status: "dead" }))).max.y).toBeLessThan(0.3);
});

test("a lead reaches from a dog to its walker's hand, and a stray has none", () => {
  const walker = pedestrian({ pos: [2, 0, 0] });
  const [led, astray] = [draw(dog({ link: walker.id }), walker), draw(dog(), walker)];
  expect(led).toHaveLength(astray.length + 1);
  const lead = extent(led.filter(({ count }) => count === 5));
  expect([lead.min.x, lead.max.x]).toEqual([expect.closeTo(0, 1), expect.closeTo(1.7, 1)]);
});
