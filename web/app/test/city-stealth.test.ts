import { Box3, Color, type Mesh, Ray, Scene, Vector3 } from "three";
import { expect, test } from "vitest";
import { isLive, sight } from "../src/games/city/combat/sighting";
import { doingOf, goalOf } from "../src/games/city/debug/doings";
import { readRecord, recordOf } from "../src/games/city/hud/record";
import { Cones } from "../src/games/city/security/cones";
import {
  cameraYaw,
  enemyColor,
  isWatching,
  markOf,
  worryOf,
} from "../src/games/city/security/sentries";
import type { CityEntity, Pedestrian, PoliceRecord, SecurityCamera } from "../src/games/city/types";
import type { Block } from "../src/level/format";
import { Scenery } from "../src/level/scenery";
import { NAMES, pedestrian, player, room } from "./city-fixtures";

const guard = (fields: Partial<Pedestrian> = {}) => pedestrian({ role: "guard", ...fields });

function camera(fields: Partial<SecurityCamera> = {}): SecurityCamera {
  return { id: 4, kind: "camera", index: 0, pos: [0, 1.5, 10], lens: "on", sees: 0, ...fields };
}

function record(fields: Partial<PoliceRecord> = {}): PoliceRecord {
  const police = { stars: 0, heat: 0, spotted: false, arrest: 0 };
  const guards = { near_sentries: false, seen: false, trespassing: false };
  return {
    id: 5,
    kind: "record",
    of: 1,
    ...police,
    ...guards,
    kills: 0,
    alarms: 0,
    sightings: 0,
    ...fields,
  };
}

test("only guards, civilians and cameras that are able to see keep watch", () => {
  expect([guard(), guard({ role: "civilian" }), camera()].every(isWatching)).toBe(true);
  const others = [
    pedestrian(),
    guard({ status: "asleep" }),
    guard({ mood: "indoors" }),
    camera({ lens: "off" }),
    player(),
  ];
  expect(others.filter(isWatching)).toEqual([]);
});

test("a sentry wonders before they know", () => {
  const sentries = [
    guard(),
    guard({ suspicion: 3 }),
    guard({ mood: "suspicious" }),
    guard({ mood: "searching", suspicion: 8 }),
    guard({ mood: "chasing" }),
    camera(),
    camera({ sees: 1 }),
  ];
  expect(sentries.map((it) => markOf(worryOf(it)) ?? "-").join("")).toBe("-???!-!");
});

test("a camera sweeps to each side once a period", () => {
  const site = { pos: camera().pos, yaw_deg: 90, sweep_deg: 45 };
  const eighths = [0, 2, 4, 6].map((seconds) => cameraYaw(site, seconds, 8) / (Math.PI / 4));
  expect(eighths).toEqual([2, 3, 2, 1].map((it) => expect.closeTo(it)));
});

/** The box around a guard's cone, who looks along Z on a floor at a height of 2 m. */
function coneAmong(...walls: Block[]): Box3 {
  const boxes: Block[] = [{ pos: [0, 1, 0], size: [99, 2, 99] }, ...walls];
  const scene = new Scene();
  const cone = { eye: new Vector3(0, 3.6, 0), floor: 2, yaw: 0, range: 20, halfAngle: 0.5 };
  new Cones(scene, new Scenery({ name: "", spawns: [], boxes }).solids).add({
    ...cone,
    color: new Color(),
  });
  const { geometry } = scene.children[0] as Mesh;
  const corners = Array.from({ length: geometry.drawRange.count }, (_, index) =>
    new Vector3().fromBufferAttribute(
      geometry.getAttribute("position"),
      geometry.index!.getX(index),
    ),
  );
  return new Box3().setFromPoints(corners);
}

test("a cone lies on the ground, passes over what is low and ends at a wall", () => {
  const open = coneAmong();
  expect([open.min.y, open.max.y]).toEqual([expect.closeTo(2.06), expect.closeTo(2.06)]);
  expect(open.max.x).toBeCloseTo(20 * Math.sin(0.5), 1);
  expect(coneAmong({ pos: [0, 2.4, 8], size: [40, 0.8, 1] }).max.z).toBeCloseTo(19.95);
  expect(coneAmong({ pos: [0, 4, 8], size: [40, 4, 1] }).max.z).toBeCloseTo(7.45, 1);
});

function aimedAt(it: CityEntity) {
  const ray = new Ray(new Vector3(0, 1.5, 0), new Vector3(0, 0, 1));
  const solids = { distance: (_from: Vector3, _way: Vector3, reach: number) => reach };
  return sight(ray, 0, { solids }, room(it), player());
}

test("the aim finds a camera until it is destroyed, and passes over dogs and those indoors", () => {
  const { point, target } = aimedAt(camera({ lens: "off" }));
  expect([point.z, isLive(target)]).toEqual([10, true]);
  const pos = [0, 0, 10] as Pedestrian["pos"];
  expect(aimedAt(pedestrian({ pos })).target).toBeDefined();
  const missed = [
    camera({ lens: "destroyed" }),
    camera({ pos: [1, 1.5, 10] }),
    pedestrian({ pos, role: "dog" }),
    pedestrian({ pos, mood: "indoors" }),
  ];
  expect(missed.filter((it) => aimedAt(it).target)).toEqual([]);
});

test("enemies are chasers, officers and alert guards, while they are up", () => {
  expect(
    [guard({ role: "chaser" }), guard({ role: "officer" }), guard({ mood: "searching" })].every(
      enemyColor,
    ),
  ).toBe(true);
  const others = [
    guard(),
    pedestrian({ mood: "fleeing" }),
    guard({ role: "chaser", status: "dead" }),
  ];
  expect(others.filter(enemyColor)).toEqual([]);
});

test("stars flash while the police have lost sight of the player", () => {
  expect(readRecord(record())).toEqual({
    stars: 0,
    evading: false,
    arrest: 0,
    cover: undefined,
    tallies: "",
  });
  expect(readRecord(record({ stars: 2, heat: 90 })).evading).toBe(true);
  expect(readRecord(record({ stars: 2 })).evading).toBe(false);
  expect(readRecord(record({ stars: 2, heat: 90, spotted: true, arrest: 6 }))).toMatchObject({
    evading: false,
    arrest: 0.75,
  });
  const own = record({ id: 6 });
  expect(recordOf(player(), room(record({ of: 7 }), own))).toBe(own);
});

const near = (fields: Partial<PoliceRecord>) =>
  readRecord(record({ near_sentries: true, ...fields }));

test("near sentries, a player is told whether they are seen, and their tallies", () => {
  expect(near({}).cover).toEqual({ sort: "hidden", text: "Hidden" });
  expect(near({ seen: true }).cover?.sort).toBe("noticed");
  expect(near({ seen: true, trespassing: true }).cover).toEqual({
    sort: "seen",
    text: "Seen · trespassing",
  });
  expect(near({ sightings: 2, kills: 1 }).tallies).toBe("2 sightings · 0 alarms · 1 kill");
});

test("the overlay says what each is doing, and to whom", () => {
  const entities = room(player({ seat: 1 }));
  const hunter = guard({ mood: "searching", suspicion: 5, link: 1, goal: [4, 0, 9] });
  expect(doingOf(hunter, entities, NAMES)).toBe("Guard: searching, 5/8, after Ada");
  expect(doingOf(guard({ status: "knocked_out" }), entities, NAMES)).toBe("Guard: knocked out");
  expect(doingOf(camera({ sees: 1 }), entities, NAMES)).toBe("Camera: on, sees Ada");
  expect([hunter, guard()].map(goalOf)).toEqual([[4, 0, 9], undefined]);
});
