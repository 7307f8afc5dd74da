import { Box3, BoxGeometry, Group, Mesh, type Object3D } from "three";
import { expect, test } from "vitest";
import { splitArt } from "../src/art";
import { QUARTER, rounded, SCENE } from "./fixtures";

function cube(userData: object = {}, z = 0): Mesh {
  const mesh = Object.assign(new Mesh(new BoxGeometry()), { userData });
  return mesh.translateZ(z);
}

function bounds(model: Object3D | undefined): number[][] {
  const { min, max } = new Box3().setFromObject(model!);
  return [rounded(min), rounded(max)];
}

test("templates and triggers are not scenery", () => {
  const wall = cube();
  const root = new Group().add(cube({ prefab: "fridge" }), wall, cube({ trigger: "goal" }));
  const { scenery, bodies } = splitArt(root, SCENE.prefabs);
  expect(scenery.children).toEqual([wall]);
  expect(bodies[0]!.map(Boolean)).toEqual([true, false]);
});

test("a prefab's art is its first node with geometry, in each body's frame and at its scale", () => {
  const marker = Object.assign(new Group(), { userData: { prefab: "fridge" } });
  const fridge = cube({ prefab: "fridge" }).add(
    cube({ joint: "hinge" }, 0.5).add(cube({}, 1)),
    cube({ trigger: "inside" }, 9),
  );
  fridge.position.set(5, 6, 7);
  fridge.quaternion.fromArray(QUARTER);
  fridge.scale.setScalar(2);
  const root = new Group().add(marker, fridge, cube({ prefab: "fridge" }));

  const [shell, door] = splitArt(root, SCENE.prefabs).bodies[0]!;
  expect(bounds(shell).flat()).toEqual([-1, -1, -1, 1, 1, 1]);
  expect(bounds(door?.clone()).flat()).toEqual([-1, -1, -1, 1, 1, 3]);
});
