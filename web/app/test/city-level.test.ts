import { DataUtils, InstancedMesh, Matrix4, PerspectiveCamera, Scene, Vector3 } from "three";
import { expect, test } from "vitest";
import { Fixtures } from "../src/games/city/fixtures/fixtures";
import type { Level } from "../src/level/format";
import { Scenery } from "../src/level/scenery";
import { EXPOSURE } from "../src/render/exposed";
import { room } from "./city-fixtures";

/** Gives a function that draws a frame, and lists where every copy of every part is. */
function stage(parts: Partial<Level>) {
  const [scene, camera] = [new Scene(), new PerspectiveCamera()];
  camera.position.set(0, 2, 40);
  camera.updateMatrixWorld();
  const fixtures = new Fixtures(scene, camera, { name: "", spawns: [], ...parts });
  return (entities: object[], { dtS = 0, dark = 0 } = {}) => {
    fixtures.draw(room(...entities.map((it, index) => ({ id: index + 1, ...it }))), dtS, dark);
    const meshes = scene.children.filter((it) => it instanceof InstancedMesh);
    return meshes.flatMap((mesh) =>
      Array.from({ length: mesh.count }, (_, copy) =>
        new Vector3().setFromMatrixPosition(mesh.getMatrixAt(copy, new Matrix4())),
      ),
    );
  };
}

/** How brightly the lamps light a place on the ground. */
function lamplight(x: number, z: number): number {
  const { data, width } = EXPOSURE.lampMap.value!.image as { data: Uint16Array; width: number };
  const area = EXPOSURE.lampArea.value;
  const texel = (offset: number) => Math.floor((offset / area.w) * width);
  return DataUtils.fromHalfFloat(data[(texel(z - area.z) * width + texel(x - area.x)) * 2]!);
}

const piece = (index: number) => ({ kind: "piece", index, pos: [5, 0.25, 7], rot: [0, 0, 0, 1] });

test("a loose piece is drawn where it lies, and not where it stood", () => {
  const draw = stage({
    furniture: [
      { sort: "phone_box" as never, pos: [9, 0, 9] },
      { sort: "bin", pos: [1, 0, 0] },
      { sort: "bin", pos: [2, 0, 0] },
    ],
  });
  expect(draw([piece(2)]).map((it) => it.toArray())).toEqual([
    [1, 0.5, 0],
    [5, 0.25, 7],
  ]);
  expect(draw([]).map((it) => it.toArray())).toEqual([
    [1, 0.5, 0],
    [2, 0.5, 0],
  ]);
});

test("a lamp lights the ground that it reaches over, while it stands", () => {
  const draw = stage({ furniture: [{ sort: "lamp", pos: [0, 0, 0], yaw_deg: 90 }] });
  expect(draw([])).toHaveLength(1);
  expect(draw([], { dark: 1 })).toHaveLength(3);
  expect(lamplight(2.5, 0)).toBeGreaterThan(0.9);
  expect(lamplight(-8, 0)).toBeLessThan(0.05);
  expect(draw([piece(0)], { dark: 1 })).toHaveLength(1);
  expect(lamplight(2.5, 0)).toBe(0);
  draw([], { dark: 1 });
  expect(lamplight(2.5, 0)).toBeGreaterThan(0.9);
});

test("an older level's lamp, which is a box, lights the ground too", () => {
  stage({ boxes: [{ pos: [20, 3, 0], size: [0.2, 6, 0.2], look: "lamp" }] })([], { dark: 1 });
  expect(lamplight(20, 2.5)).toBeGreaterThan(0.9);
});

test("a nail strip is as long as it has unrolled", () => {
  const draw = stage({});
  const strip = (length: number) =>
    draw([{ kind: "strip", pos: [0, 0, 0], yaw: Math.PI / 2, length }]);
  expect(strip(0)).toHaveLength(1);
  expect(Math.max(...strip(4.2).map(({ x }) => x))).toBeCloseTo(3.7);
});

test("a platform is drawn at its entity, if the level has that lift", () => {
  const draw = stage({ lifts: [{ pos: [0, 0, 0], size: [3, 3], stops: [6] }] });
  const lifts = [0, 1].map((index) => ({ kind: "lift", index, pos: [0, 4, 0], yaw: 0 }));
  expect(draw(lifts)).toEqual([new Vector3(0, 4, 0)]);
});

test.each([false, true])("the steps of an escalator move at its pace (down: %s)", (down) => {
  const draw = stage({ escalators: [{ pos: [0, 0, 0], size: [1, 3, 4], down }] });
  const step = (dtS: number) => draw([], { dtS }).find(({ z }) => Math.abs(z - 2) < 0.2)!;
  const moved = step(0).negate().add(step(0.1));
  expect(moved.length()).toBeCloseTo(0.12);
  expect(Math.sign(moved.y)).toBe(down ? -1 : 1);
});

test("an escalator is a ramp to the camera, and lava is not solid", () => {
  const { solids } = new Scenery({
    name: "",
    spawns: [],
    escalators: [{ pos: [10, 0, 0], yaw_deg: 90, size: [2, 3, 4] }],
    boxes: [{ pos: [0, 0, 0], size: [4, 1, 4], look: "lava" }],
  });
  expect(solids.heightUnder(new Vector3(12, 9, 0), 20)).toBeCloseTo(1.5);
  expect(solids.heightUnder(new Vector3(0, 9, 0), 20)).toBeUndefined();
});
