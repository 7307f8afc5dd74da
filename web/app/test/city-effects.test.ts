import { Color, InstancedMesh, Matrix4, type Mesh, PerspectiveCamera, Scene, Vector3 } from "three";
import { expect, test } from "vitest";
import { Cast } from "../src/games/city/cast";
import { modelOf } from "../src/games/city/models/fleet";
import type { Vehicle, Weapon } from "../src/games/city/types";
import { Scenery } from "../src/level/scenery";
import { room, vehicle } from "./city-fixtures";

const FRAME_S = 1 / 30;

/** Each copy in a batch, as its matrix and its tint. */
function copiesOf(mesh: InstancedMesh) {
  return Array.from({ length: mesh.count }, (_, index) => {
    const [matrix, color] = [new Matrix4(), new Color()];
    mesh.getMatrixAt(index, matrix);
    mesh.getColorAt(index, color);
    return { matrix, color, pos: new Vector3().setFromMatrixPosition(matrix) };
  });
}

function stage() {
  const scenery = new Scenery({
    name: "Floor",
    spawns: [],
    boxes: [{ pos: [0, -1, 0], size: [200, 2, 200] }],
  });
  const [scene, camera] = [new Scene().add(scenery), new PerspectiveCamera(90)];
  camera.position.set(0, 5, 25);
  camera.updateMatrixWorld();
  const cast = new Cast(scene, camera, scenery.solids);
  const run = (entities: { id: number }[], frames = 1, dark = 0) => {
    for (let frame = 0; frame < frames; frame++)
      cast.draw(room(...entities), FRAME_S, { dark, rain: 0 });
  };
  /** Sprites are told apart by how much of what is behind them they hide. */
  const sprites = (stuff: "light" | "flame" | "smoke") =>
    copiesOf(scene.getObjectByName("sprites")!.children[0] as InstancedMesh).filter(
      ({ matrix }) => {
        const hides = matrix.elements[2]!;
        return stuff === (hides === 0 ? "light" : hides === 1 ? "smoke" : "flame");
      },
    );
  const copies = (which: (mesh: InstancedMesh) => boolean) =>
    scene.children.flatMap((it) =>
      it instanceof InstancedMesh && it.visible && which(it) ? copiesOf(it) : [],
    );
  const ofType = (type: string) => copies(({ geometry }) => geometry.type === type);
  return { scene, cast, run, sprites, copies, ofType };
}

test("skid marks lie on the ground along the way that a car slid", () => {
  const { scene, run } = stage();
  const car = vehicle({ skid: true, vel: [0, 0, 15] });
  for (; car.pos[2] < 10; car.pos[2] += 0.5) run([car]);
  const { geometry, visible } = scene.getObjectByProperty("renderOrder", -1) as Mesh;
  const corners = Array.from({ length: geometry.drawRange.count }, (_, index) =>
    new Vector3().fromBufferAttribute(geometry.getAttribute("position"), index),
  );
  const along = corners.map(({ z }) => z);
  expect(visible).toBe(true);
  expect(Math.max(...along) - Math.min(...along)).toBeGreaterThan(8);
  expect(corners.every(({ x, y }) => Math.abs(x) < 1.2 && y > 0 && y < 0.1)).toBe(true);
});

test("a battered engine gives dark smoke and no flame, and a burning one orange flames", () => {
  const { run, sprites } = stage();
  run([vehicle({ health: 50 })], 45);
  expect(
    sprites("smoke").filter(({ color, pos }) => color.r < 0.1 && pos.y > 1).length,
  ).toBeGreaterThan(3);
  expect(sprites("flame")).toEqual([]);
  run([vehicle({ burning: true })]);
  expect(sprites("flame").filter(({ color }) => color.r > color.b * 3).length).toBeGreaterThan(8);
  expect(sprites("light")).toHaveLength(1);
});

test("a blast flashes, throws a ball of fire outwards, and leaves smoke", () => {
  const { cast, run, sprites } = stage();
  cast.play({ blast: { pos: [5, 0, 0], radius: 7 } });
  run([]);
  expect(sprites("light")[0]!.pos.toArray()).toEqual([5, 0, 0]);
  run([], 8);
  const fire = sprites("flame").filter(
    ({ matrix, pos }) => matrix.elements[0]! > 0.6 && pos.y > 0.2,
  );
  expect(fire.length).toBeGreaterThan(20);
  run([], 40);
  expect([sprites("flame").length, sprites("smoke").length]).toEqual([0, 22]);
});

test("headlights glow and light the road ahead, at night and with a driver", () => {
  const { run, sprites, ofType } = stage();
  const lit = (fields: Partial<Vehicle>, dark: number) => {
    run([vehicle(fields)], 1, dark);
    return [sprites("light").length, ofType("PlaneGeometry").length];
  };
  expect([...lit({ driver: 1 }, 0), ...lit({}, 1)]).toEqual([0, 0, 0, 0]);
  expect(lit({ driver: 1 }, 1)).toEqual([2, 1]);
  const { matrix, color } = ofType("PlaneGeometry")[0]!;
  expect(new Vector3(0, 0, 1).applyMatrix4(matrix).z).toBeGreaterThan(25);
  expect(color.r).toBeGreaterThan(0.2);
});

test.each<[Weapon, number, number]>([
  ["pistol", 1, 1],
  ["rifle", 1, 1],
  ["shotgun", 8, 1],
  ["tranquilizer", 1, 0],
  ["rocket", 0, 1],
  ["grenade", 0, 0],
  ["fists", 0, 0],
])("a shot of the %s has %i tracers and %i flashes, for a moment", (weapon, tracers, flashes) => {
  const { cast, run, sprites, ofType } = stage();
  cast.play({ shot: { weapon, from: [0, 1.5, 0], to: [0, 1.5, 10], lands: true } });
  run([]);
  expect(new Set(ofType("BoxGeometry").map(({ pos }) => `${pos.toArray()}`)).size).toBe(tracers);
  expect(sprites("light")).toHaveLength(flashes);
  expect(sprites("smoke").some(({ pos }) => pos.z > 9)).toBe(tracers > 0);
  run([], 6);
  expect([...ofType("BoxGeometry"), ...sprites("light")]).toEqual([]);
});

test("a wound is red, and a rocket leaves an unbroken trail", () => {
  const { cast, run, sprites } = stage();
  cast.play({ wound: { pos: [0, 1, 0] } });
  run([]);
  expect(sprites("smoke").filter(({ color }) => color.r > color.g * 5)).toHaveLength(8);
  cast.wipe();
  const rocket = { id: 4, kind: "projectile", weapon: "rocket", pos: [0, 2, 0], vel: [0, 0, 45] };
  run([rocket]);
  rocket.pos[2] = 10;
  run([rocket], 2);
  expect(sprites("smoke")).toHaveLength(16);
  expect(sprites("flame").every(({ pos }) => pos.z > 8 && pos.z < 10)).toBe(true);
});

test.each(["sedan", "limo", "taxi", "police"] as const)(
  "the %s's trunk lifts, and shuts",
  (name) => {
    const { run, copies } = stage();
    const [car, { doors, whole }] = [vehicle({ class: name, trunk_open: true }), modelOf(name)];
    const { way, panel } = doors.find((it) => it.way.motion === "lid")!;
    run([car], 10);
    const { matrix } = copies(({ geometry }) => geometry === panel.solid)[0]!;
    const edge = new Vector3(0, way.heights[0], way.span[0]).applyMatrix4(matrix);
    expect(edge.y).toBeGreaterThan(way.heights[0] + 0.3);
    car.trunk_open = false;
    run([car], 20);
    expect(copies(({ geometry }) => geometry === whole.solid)).toHaveLength(1);
  },
);
