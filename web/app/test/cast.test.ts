import { InstancedMesh, type Mesh, PerspectiveCamera, Scene } from "three";
import { expect, test } from "vitest";
import { Cast } from "../src/games/city/cast";
import { MOST_PARTICLES } from "../src/games/city/effects/particles";
import { modelOf } from "../src/games/city/models/fleet";
import type { Entities, Vehicle } from "../src/games/city/types";
import { bitOf, BRAKING, lampsOf } from "../src/games/city/vehicles/state";
import { Scenery } from "../src/level/scenery";
import { room, seated, vehicle } from "./city-fixtures";

const FRAME_S = 1 / 30;
const POND_X = 30;

/** A floor with a pond on it, seen from above. */
function stage() {
  const scenery = new Scenery({
    name: "Floor",
    spawns: [],
    boxes: [
      { pos: [0, -1, 0], size: [200, 2, 200] },
      { pos: [POND_X, 0.2, 0], size: [10, 0.4, 60], look: "water" },
    ],
  });
  const [scene, camera] = [new Scene().add(scenery), new PerspectiveCamera(90)];
  camera.position.set(0, 40, -20);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const cast = new Cast(scene, camera, scenery.solids);
  const batches = () => scene.children.filter((it) => it instanceof InstancedMesh && it.visible);
  const copies = (geometry: unknown) =>
    (batches() as InstancedMesh[]).find((it) => it.geometry === geometry)?.count ?? 0;
  const sprites = () => (scene.getObjectByName("sprites")!.children[0] as InstancedMesh).count;
  const marks = () =>
    (scene.getObjectByProperty("renderOrder", -1) as Mesh).geometry.drawRange.count;
  /** Draws for a while, and moves the vehicles on. */
  const run = (entities: Entities, seconds: number, dark = 0) => {
    for (let frame = 0; frame < seconds / FRAME_S; frame++) {
      for (const it of entities.values()) {
        if (it.kind === "vehicle") it.pos[2] += it.vel[2] * FRAME_S;
      }
      cast.draw(entities, FRAME_S, { dark, rain: 0 });
    }
  };
  return { cast, run, batches, copies, sprites, marks };
}

/** How many sprites a vehicle gives off in a second. */
function fumesOf(fields: Partial<Vehicle>): number {
  const { run, sprites } = stage();
  run(room(vehicle(fields)), 1);
  return sprites();
}

test("kinds with no position, known or not, are passed over", () => {
  const { run, batches } = stage();
  run(new Map([{ kind: "clock", minute: 1 }, { kind: "weather" }].entries()) as Entities, FRAME_S);
  expect(batches()).toEqual([]);
});

test("a hundred cars of one class take three draw calls, whatever their paint and state", () => {
  const { run, batches, copies } = stage();
  const cars = Array.from({ length: 100 }, (_, id) =>
    vehicle({ id, class: "sedan", paint: id % 8, condition: id % 9 ? "sound" : "flooded" }),
  );
  run(room(...cars), FRAME_S);
  expect(batches()).toHaveLength(3);
  expect(copies(modelOf("sedan").whole.solid)).toBe(100);
});

test.each([
  ["missing", {}],
  ["zero", { health: 0, condition: "sound", towed_by: 0, flats: 0 }],
])("an old recording's car, whose new fields are %s, is an undamaged compact", (_, fields) => {
  const { run, batches, copies, sprites } = stage();
  const { id, kind, pos, rot, vel } = vehicle();
  const old = { id, kind, pos, rot, vel, steer: 0, throttle: 0, driver: 0, paint: 3, ...fields };
  run(room(old), 1);
  expect(copies(modelOf("compact").whole.solid)).toBe(1);
  expect(sprites()).toBe(0);
  for (const { instanceMatrix, instanceColor } of batches() as InstancedMesh[]) {
    expect([...instanceMatrix.array].every(Number.isFinite)).toBe(true);
    expect(Array.from(instanceColor!.array).slice(0, 3)).toEqual([3, 0, 0]);
  }
});

test("only the door that somebody is at opens, and it shuts behind them", () => {
  const { run, batches, copies } = stage();
  const [car, person] = [vehicle(), seated({ stance: "entering", door: 3 })];
  const { whole, doors } = modelOf("compact");
  run(room(car, person), 0.3);
  const turned = doors.map(({ panel }) => {
    const batch = (batches() as InstancedMesh[]).find((it) => it.geometry === panel.solid)!;
    return batch.instanceMatrix.array[0]! < 0.9;
  });
  expect(turned).toEqual([false, false, false, true]);
  expect(copies(whole.solid)).toBe(0);
  person.stance = "seated";
  run(room(car, person), 0.6);
  expect(copies(whole.solid)).toBe(1);
});

test("a pursuit tune is marked, and a burnt shell has no glass", () => {
  const { run, copies } = stage();
  const { whole, tune } = modelOf("compact");
  run(room(vehicle({ pursuit: true }), vehicle({ id: 9, condition: "burnt" })), FRAME_S);
  expect([whole.solid, whole.glass, tune.solid].map(copies)).toEqual([2, 1, 1]);
});

test("a skid marks dry ground and not a pond's bed, and a cut wipes it", () => {
  const { cast, run, marks, sprites } = stage();
  run(room(vehicle({ skid: true, vel: [0, 0, 10], pos: [POND_X, 0.62, 0] })), 1);
  expect(marks()).toBe(0);
  run(room(vehicle({ skid: true, vel: [0, 0, 10] })), 1);
  expect(marks()).toBeGreaterThan(0);
  cast.wipe();
  run(room(), FRAME_S);
  expect([marks(), sprites()]).toEqual([0, 0]);
});

test("damage, fire, boost, wheelspin and water each give something off", () => {
  expect(fumesOf({ health: 800, vel: [0, 0, 10] })).toBe(0);
  const causes: Partial<Vehicle>[] = [
    { health: 50 },
    { burning: true },
    { boosting: true },
    { wheelspin: true, throttle: 1 },
    { vel: [0, 0, 10], flats: 1 },
    { vel: [0, 0, 10], pos: [POND_X, 0.62, 0] },
  ];
  for (const cause of causes) expect(fumesOf(cause), JSON.stringify(cause)).toBeGreaterThan(0);
});

test("every event is seen for a while, and any number of them is bounded", () => {
  const { cast, run, sprites } = stage();
  const fields = { pos: [0, 1, 0], strength: 12, radius: 9 };
  for (const name of ["crash", "blast", "thud", "pop", "snap"]) {
    cast.play({ [name]: fields });
    run(room(), FRAME_S);
    expect(sprites(), name).toBeGreaterThan(3);
    run(room(), 4);
    expect(sprites(), name).toBe(0);
  }
  for (const odd of [null, "horn", { crash: {} }, { crash: { pos: [1] } }]) cast.play(odd as never);
  run(room(), FRAME_S);
  expect(sprites()).toBe(0);
  for (let count = 0; count < 100; count++) cast.play({ blast: fields as never });
  run(room(), FRAME_S);
  expect(sprites()).toBe(MOST_PARTICLES);
});

const lit = (fields: Partial<Vehicle>, dark = 0) =>
  lampsOf(vehicle({ driver: 1, ...fields }), dark, 0);

test("lamps follow the dark and the pedals, and need a driver and a sound vehicle", () => {
  expect(lit({})).toBe(0);
  expect(lit({}, 0.5)).toBe(bitOf("head") | bitOf("tail") | bitOf("sign"));
  expect(lit({ throttle: -1, vel: [0, 0, 5] })).toBe(bitOf("tail") | BRAKING);
  expect(lit({ throttle: -1, vel: [0, 0, -2] })).toBe(bitOf("reverse"));
  expect([lit({ driver: 0 }, 1), lit({ condition: "wrecked", siren: true }, 1)]).toEqual([0, 0]);
  const [trailer, rig] = [vehicle({ towed_by: 5 }), vehicle({ driver: 1, handbrake: true })];
  expect(lampsOf(trailer, 0, 0, rig) & BRAKING).toBe(BRAKING);
});

test("a siren flashes red and blue by turns", () => {
  const police = vehicle({ class: "police", siren: true });
  const seen = new Set(Array.from({ length: 45 }, (_, it) => lampsOf(police, 0, it * FRAME_S)));
  expect(seen).toEqual(new Set([0, bitOf("red"), bitOf("blue")]));
});
