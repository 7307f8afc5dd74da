import { Box3, InstancedMesh, Matrix4, PerspectiveCamera, Scene, Vector3 } from "three";
import { expect, test } from "vitest";
import { Escalators } from "../src/games/city/fixtures/escalators";
import { postureOf, seatPostureOf } from "../src/games/city/people/activity";
import { Animator } from "../src/games/city/people/animator";
import { Crowd } from "../src/games/city/people/crowd";
import { SHAPES } from "../src/games/city/shapes";
import { PlayerSubject } from "../src/games/city/subject";
import type { CityEntity, Player, Vehicle } from "../src/games/city/types";
import { Scenery } from "../src/level/scenery";
import { ChaseCamera } from "../src/render/chase-camera";
import { player, room, seated, vehicle } from "./city-fixtures";

const CLASSES = Object.keys(SHAPES).filter((name) => name !== "trailer") as Vehicle["class"][];
const STILL = { right: 0, up: 0, zoom: 0 };

/** The meshes that a crowd draws. */
function draw(...entities: CityEntity[]): InstancedMesh[] {
  const [scene, camera] = [new Scene(), new PerspectiveCamera()];
  camera.position.set(0, 1, 30);
  camera.updateMatrixWorld();
  new Crowd(scene, camera, new Escalators(scene, [])).draw(room(...entities), 0);
  return scene.children.filter(
    (it): it is InstancedMesh => it instanceof InstancedMesh && it.visible,
  );
}

/** The box around every corner that is drawn. */
function extent(...entities: CityEntity[]): Box3 {
  const [box, pose, corner] = [new Box3(), new Matrix4(), new Vector3()];
  for (const mesh of draw(...entities)) {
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

test.each([
  [{}, undefined],
  [{ stance: "entering", beat_ticks: 5 }, "opening"],
  [{ stance: "jacking" }, "hauling"],
  [{ stance: "bailing" }, "leaping"],
  [{ stance: "bailing", hostile: true }, "dragged"],
  [{ stance: "bench", status: "asleep" }, "dozing"],
  [{ stance: "ladder", vel: [0, 2, 0] }, "climbing"],
  [{ status: "stunned" }, "reeling"],
  [{ status: "down", grounded: false }, "tumbling"],
  [{ status: "down", vel: [6, 0, 0] }, "rolling"],
  [{ status: "dead", depth: "swimming", grounded: false }, "floating"],
] as [Partial<Player>, string][])("%j is %s", (fields, posture) => {
  expect(postureOf(player(fields), undefined)).toBe(posture);
});

test("a sitter's posture goes by the seat and the vehicle", () => {
  const sitters = [seated(), seated({ place: 1 }), seated({ status: "dead" })];
  const postures = (ride: Vehicle) => sitters.map((it) => seatPostureOf(it, ride));
  expect(postures(vehicle())).toEqual(["driving", "riding", "slumped"]);
  expect(postures(vehicle({ class: "motorbike" }))).toEqual(["astride", "pillion", "draped"]);
});

test.each([
  [{}, 1.85],
  [{ stance: "cover" }, 1.85],
  [{ stance: "cover", crouched: true }, 1.2],
  [{ stance: "bench" }, 1.5],
  [{ status: "down" }, 0.85],
  [{ status: "dead" }, 0.45],
] as [Partial<Player>, number][])("%j rests on the ground, under %d m", (fields, height) => {
  const { min, max } = extent(player(fields));
  expect(Math.abs(min.y)).toBeLessThan(0.1);
  expect(max.y).toBeLessThan(height);
  expect(max.y).toBeGreaterThan(height - 0.3);
});

test.each(CLASSES.filter((name) => !SHAPES[name].two_wheeler))(
  "a driver fits under the roof of a %s",
  (name) => {
    const { floor_m, heights_m } = SHAPES[name];
    const ride = vehicle({ class: name, pos: [0, 0, 0] });
    expect(extent(ride, seated({ pos: [0, floor_m, 0] })).max.y).toBeLessThan(heights_m[2]);
  },
);

test("a rider leans into a left turn", () => {
  const bike = vehicle({ class: "motorbike", vel: [0, 0, 15], steer: 0.05 });
  expect(extent(bike, seated({ pos: [0, 0, 0] })).getCenter(new Vector3()).x).toBeGreaterThan(0.4);
});

test("a hundred people take as many draw calls as one", () => {
  const many = Array.from({ length: 100 }, (_, index) => player({ id: index + 1, seat: index }));
  expect(draw(...many).length).toBe(draw(player()).length);
  expect(draw(...many)[0]!.count).toBe(100);
});

test("nobody is drawn before their vehicle has arrived", () => {
  expect(draw(seated())).toEqual([]);
});

test("one gets up smoothly, however long the tumble was", () => {
  const animator = new Animator();
  const run = (frames: number, fields: Partial<Player>) =>
    Array.from({ length: frames }, () => {
      const { prone, hipHeight } = animator.advance(player(fields), undefined, undefined, 1 / 60);
      return { prone, hipHeight };
    });
  run(200, { status: "down", grounded: false });
  const rising = [...run(3, { status: "down" }), ...run(40, {})];
  const steps = rising.slice(1).map(({ prone }, index) => Math.abs(prone - rising[index]!.prone));
  expect(Math.max(...steps)).toBeLessThan(0.5);
  expect(rising.at(-1)).toEqual({ prone: 0, hipHeight: expect.closeTo(0.86) });
});

test("one who rides an escalator stands still on it", () => {
  const escalators = new Escalators(new Scene(), [
    { pos: [0, 0, 0], yaw_deg: 90, size: [1, 3, 4] },
  ]);
  const rider = player({ pos: [2, 1.5, 0], vel: [0.96, 0.72, 0] });
  const { left } = new Animator().advance(rider, undefined, escalators.carrying(rider.pos), 0.3);
  expect(left.hip).toBeCloseTo(0);
  expect(escalators.carrying([2, 0, 0])).toBeUndefined();
});

/** Where the camera settles, as it is turned by `look`. */
function settle(
  scenery: Scenery,
  look: typeof STILL,
  self: Player,
  ...others: CityEntity[]
): Vector3 {
  const camera = new PerspectiveCamera();
  const [chase, subject] = [
    new ChaseCamera(camera, scenery.obstacles),
    new PlayerSubject(scenery.solids),
  ];
  for (let frame = 0; frame < 100; frame++) {
    subject.track(self, room(self, ...others), 0.05);
    chase.follow(subject, look, 0.05);
  }
  return camera.position;
}

test.each(CLASSES)("the camera is behind and above a %s", (name) => {
  const { length_m, heights_m, ride_height_m } = SHAPES[name];
  const ride = vehicle({
    class: name,
    pos: [0, ride_height_m, 0],
    trailer: name === "rig" ? 3 : 0,
  });
  const [tail, roof] = ride.trailer ? [10.8, 3.8] : [length_m / 2, heights_m[2]];
  const { y, z } = settle(new Scenery({ name, spawns: [] }), STILL, seated(), ride);
  expect(-z - tail).toBeGreaterThan(3.5);
  expect(-z - tail).toBeLessThan(12);
  expect(y - roof).toBeGreaterThan(1);
});

test("the camera follows a bus under a low bridge", () => {
  const bridge = new Scenery({
    name: "",
    spawns: [],
    boxes: [{ pos: [0, 4, 0], size: [99, 1, 99] }],
  });
  expect(settle(bridge, STILL, seated(), vehicle({ class: "bus" })).y).toBeLessThan(3.5);
});

test("the camera stays out of the water behind a swimmer", () => {
  const pool = new Scenery({
    name: "",
    spawns: [],
    boxes: [{ pos: [0, -2, 0], size: [99, 4, 99], look: "water" }],
  });
  const swimmer = player({ depth: "swimming", pos: [0, -1.25, 0] });
  expect(settle(pool, { ...STILL, up: 0.1 }, swimmer).y).toBeGreaterThan(0.1);
});
