import { InstancedMesh, type Material, PerspectiveCamera, Scene } from "three";
import { expect, test } from "vitest";
import { Escalators } from "../src/games/city/fixtures/escalators";
import { Crowd } from "../src/games/city/people/crowd";
import type { CityEvent, Player, Weapon } from "../src/games/city/types";
import { player, room, seated, vehicle } from "./city-fixtures";

const [PISTOL, RIFLE, GRENADE] = [9, 11, 13];
const AIMING = { aims: true, aim_yaw: 0, aim_pitch: 0 };
const shot = (weapon: Weapon): CityEvent => ({
  shot: { weapon, from: [0, 1, 0], to: [0, 1, 9], lands: false },
});

function stage(...entities: { id: number }[]) {
  const [scene, camera] = [new Scene(), new PerspectiveCamera()];
  camera.position.set(0, 1, 30);
  camera.updateMatrixWorld();
  const crowd = new Crowd(scene, camera, new Escalators(scene, []));
  const draw = (dtS = 0) => {
    crowd.draw(room(...entities), dtS);
    return scene.children.filter(
      (it): it is InstancedMesh => it instanceof InstancedMesh && it.visible,
    );
  };
  return { crowd, draw, meshes: draw() };
}

const poseOf = (meshes: InstancedMesh[]) => meshes.flatMap((it) => [...it.instanceMatrix.array]);
const muzzleOf = (who: Player) => stage(who, vehicle()).crowd.play({}, who)!;

test("any number of armed pedestrians takes the calls of one armed player", () => {
  const walkers = Array.from({ length: 150 }, (_, id) => {
    return { ...player({ id, hand: RIFLE }), kind: "pedestrian", role: "dummy" };
  });
  const { meshes } = stage(...walkers);
  expect(meshes).toHaveLength(stage(player({ hand: RIFLE })).meshes.length);
  expect(Math.min(...meshes.map(({ count }) => count))).toBe(150);
});

test("every item is drawn in the hand, but not by a sleeper or an idle driver", () => {
  const bare = stage(player()).meshes.length;
  for (let hand = 1; hand <= 20; hand++)
    expect(stage(player({ hand })).meshes).toHaveLength(bare + 1);
  expect(muzzleOf(player({ hand: RIFLE, status: "asleep" }))).toBeUndefined();
  expect(muzzleOf(seated({ hand: PISTOL }))).toBeUndefined();
});

test("a muzzle follows the aim: ahead, up, over low cover and out of a window", () => {
  const level = muzzleOf(player({ hand: RIFLE, ...AIMING }));
  expect(level.z).toBeGreaterThan(0.8);
  expect(Math.abs(level.y - 1.45)).toBeLessThan(0.2);
  expect(muzzleOf(player({ hand: RIFLE, ...AIMING, aim_pitch: 0.8 })).y).toBeGreaterThan(2);
  const covered = { stance: "cover", crouched: true, yaw: Math.PI } as const;
  const overWall = muzzleOf(player({ hand: RIFLE, ...AIMING, ...covered }));
  expect(overWall.distanceTo(level)).toBeLessThan(0.05);
  expect(muzzleOf(seated({ hand: PISTOL, ...AIMING, aim_yaw: Math.PI / 2 })).x).toBeGreaterThan(
    0.9,
  );
});

test.each([
  ["fists", 0],
  ["pistol", PISTOL],
  ["grenade", GRENADE],
] as const)("%s move the arms, which then come back", (weapon, hand) => {
  const who = player({ hand, ...AIMING });
  const { crowd, draw, meshes } = stage(who);
  const before = poseOf(meshes);
  crowd.play(shot(weapon), who);
  draw(0.1);
  expect(poseOf(draw(1))).not.toEqual(before);
  expect(poseOf(draw(1))).toEqual(before);
});

test("work and a dart each show, and a ghost is seen through", () => {
  const standing = poseOf(stage(player()).meshes);
  for (const fields of [{ stance: "working" }, { dart_ticks: 30 }] as const) {
    expect(poseOf(stage(player(fields)).draw(0.3)).slice(0, standing.length)).not.toEqual(standing);
  }
  const opacities = (ghost_ticks: number) =>
    new Set(
      stage(player({ ghost_ticks, hand: RIFLE })).meshes.map(
        (it) => (it.material as Material).opacity,
      ),
    );
  expect([opacities(0), opacities(60)]).toEqual([new Set([1]), new Set([0.5])]);
});
