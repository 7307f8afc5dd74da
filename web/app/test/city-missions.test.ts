import { Group, PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";
import { LockLights } from "../src/games/city/amenities/lock-lights";
import { MissionStations } from "../src/games/city/amenities/mission-stations";
import { conditionsOf } from "../src/games/city/clock";
import { promptsFor } from "../src/games/city/hud/prompts";
import { readingMs } from "../src/games/city/hud/toasts";
import { Catalogue } from "../src/games/city/items/catalogue";
import { Names } from "../src/games/city/items/names";
import { bearingOf, distanceText } from "../src/games/city/missions/bearing";
import { Book, type Mission } from "../src/games/city/missions/book";
import { freshOf, Inbox } from "../src/games/city/missions/inbox";
import { ordinal, progressOf } from "../src/games/city/missions/tasks";
import { seatSwatches, teamsOf } from "../src/games/city/missions/teams";
import { verdictOf } from "../src/games/city/missions/verdict";
import { waypointsOf } from "../src/games/city/missions/waypoints";
import { postureOf } from "../src/games/city/people/activity";
import { lettersOf } from "../src/games/city/town/map-letters";
import type { Station, Task } from "../src/games/city/types";
import { Sight } from "../src/render/sight";
import { NAMES, pedestrian, player, room, vehicle } from "./city-fixtures";

const MISSION: Mission = {
  id: "raid",
  name: "The raid",
  summary: "",
  reward: 100,
  lives: 3,
  teams: ["cops", "red"],
  objectives: [
    [
      { text: "Guard it", optional: false, team: "cops" },
      { text: "Take it", optional: false, team: "red" },
      { text: "Live", optional: true, team: null },
    ],
  ],
  lines: ["Go", "Stop"].map((text) => ({ from: "Boss", text, replies: [] })),
};
const BOOK = new Book({ missions: [MISSION] });

function task(fields: Partial<Task> = {}): Task {
  const standing = { seat: 0, mission: 1, team: 1, score: 0, out: false, lives: 2, stage: 1 };
  return { id: 9, kind: "task", met: 0, ...standing, ...fields } as Task;
}

test("the tracker has the own team's objectives, each met by its place among all of them", () => {
  expect(progressOf(task({ met: 0b010, timer_s: 30 }), BOOK)).toMatchObject({
    name: "The raid",
    objectives: [
      { text: "Take it", met: true, optional: false },
      { text: "Live", met: false, optional: true },
    ],
    timerS: 30,
    lives: "Lives 2/3",
    position: undefined,
  });
  expect(progressOf(task({ stage: 0 }), BOOK)?.objectives).toEqual([]);
  expect(progressOf(task({ mission: 0 }), BOOK)).toBeUndefined();
});

test("a race has a position and gates, even with no description of the room", () => {
  const racing = task({ position: 2, racers: 4, passed: 3, gates: 9, lives: 0 });
  expect(progressOf(racing, new Book())).toMatchObject({
    name: "Mission",
    position: "2nd of 4",
    gates: "Gates 3/9",
    lives: undefined,
  });
  expect([1, 3, 4, 11, 12, 21].map(ordinal).join()).toBe("1st,3rd,4th,11th,12th,21st");
});

test("offers are bits in two words", () => {
  const book = new Book({ missions: Array.from({ length: 34 }, () => MISSION) });
  expect(book.offered([0x8000_0001, 0b110])).toEqual([1, 32, 34]);
  expect(book.offered([])).toEqual([]);
});

test("teams have scores, players and colours of their own", () => {
  const tasks = [task({ seat: 2, score: 4, out: true }), task({ seat: 5, mission: 2 })];
  const [cops, red] = teamsOf(1, tasks, BOOK);
  expect(cops).toMatchObject({ name: "cops", score: 0, members: [] });
  expect(red).toMatchObject({ score: 4, members: [{ seat: 2, out: true }] });
  expect([red?.swatch.css, cops?.swatch.css]).toEqual(["#ff5a48", "#4da3ff"]);
  expect([...seatSwatches([cops!, red!])]).toEqual([[2, red?.swatch]]);
  expect(seatSwatches([red!]).size).toBe(0);
  expect(teamsOf(1, tasks, new Book()).map((it) => it.name)).toEqual(["Team 1", "Team 2"]);
});

test("the phone hears each line once, as the host's window slides", () => {
  expect(freshOf([1, 2, 3], [2, 3, 2])).toEqual([2]);
  expect(freshOf([1], [1, 1])).toEqual([1]);
  expect(freshOf([1, 2], [1, 2])).toEqual([]);
  const inbox = new Inbox();
  const heard = (mission: number, lines: number[]) =>
    inbox.follow(mission, lines, MISSION.lines).map((it) => it.text);
  expect([heard(1, [0]), heard(1, [0]), heard(1, [0, 1])]).toEqual([["Go"], [], ["Stop"]]);
  expect([heard(0, []), heard(1, [0, 7])]).toEqual([[], ["Go"]]);
  expect(inbox.unread).toBe(3);
});

test("a door's code stays on the screen, and in the phone through many refusals", () => {
  expect(readingMs("The code is 0420.")).toBe(30_000);
  expect(readingMs("That is not the code.")).toBeLessThan(10_000);
  const inbox = new Inbox();
  inbox.addNotice("The code is 0420.");
  for (let tries = 0; tries < 100; tries++) inbox.addNotice("It is locked.");
  expect(inbox.entries.map((it) => it.text)).toEqual(["The code is 0420.", "It is locked."]);
});

test("a marker follows what is drawn, or its vehicle, and otherwise stays at its spot", () => {
  const marker = { id: 20, kind: "marker", mark: "actor", spot: [9, 0, 9], radius: 0, on: 3 };
  const where = (...others: { id: number }[]) =>
    waypointsOf(room(marker, ...others))[0]?.pos.toArray();
  expect(where()).toEqual([9, 0, 9]);
  expect(where(pedestrian({ pos: [1, 0, 2] }))).toEqual([1, 0, 2]);
  const driver = pedestrian({ ride: 2, stance: "seated" });
  expect(where(driver, vehicle({ pos: [5, 1, 5] }))).toEqual([5, 1, 5]);
  expect(where(driver)).toEqual([9, 0, 9]);
});

test("what is out of view is pointed to from its side, or from below if it is behind", () => {
  const camera = new PerspectiveCamera(60, 1.6);
  const bearing = (x: number, z: number) => bearingOf(new Vector3(x, 0, z), camera);
  expect(bearing(0, -10)).toEqual({ x: 0, y: 0, turn: undefined });
  expect(bearing(50, -1).turn).toBeCloseTo(Math.PI / 2);
  expect(bearing(-10, 10).turn).toBeCloseTo(-0.75 * Math.PI);
  expect(bearing(0, 10).y).toBeLessThan(0);
  expect([41.6, 999.7].map(distanceText)).toEqual(["42 m", "1.0 km"]);
});

test("the prompt names what is to be handed over, and one who is arrested kneels", () => {
  const hander = player({ prompt: "hand", target: 3 });
  const entities = room(hander, pedestrian({ wants: 5 }));
  expect(promptsFor(hander, undefined, entities, NAMES)).toMatchObject([
    { action: "Hand over", target: "Package" },
  ]);
  expect(postureOf(pedestrian({ mood: "surrendered" }), undefined)).toBe("kneeling");
  expect(postureOf(pedestrian({ mood: "surrendered", status: "dead" }), undefined)).toBe("dead");
});

test("a mission's station has a name, and is drawn only while it has an entity", () => {
  const catalogue = new Catalogue({ mission_stations: [{ name: "Strongbox" }] });
  const box = { kind: "station", index: 1, sort: "crate", pos: [0, 0, 0], yaw: 0 } as Station;
  const names = new Names(catalogue, { name: "", spawns: [] }, new Map());
  expect([names.of(box), names.keyTo({ ...box, lock: 65_535 })]).toEqual(["Strongbox", undefined]);

  const [scene, sight] = [new Group(), new Sight(new PerspectiveCamera())];
  const stations = new MissionStations(scene, 0, new Catalogue(), new LockLights(new Group()));
  stations.draw([box], sight, 0);
  expect(scene.children.map((it) => it.visible)).toEqual([true]);
  stations.draw([], sight, 0);
  expect(scene.children.map((it) => it.visible)).toEqual([false]);
});

test("the minimap's letters keep apart, on its rim too", () => {
  const spots = { $: [10, 0], G: [12, 1], F: [300, 5], H: [400, -5], P: [500, 0] };
  const landmarks = Object.entries(spots).map(([letter, [x, z]]) => ({
    pos: new Vector3(x, 0, z).toArray(),
    letter,
    color: "",
  }));
  const letters = lettersOf(landmarks, { x: 0, z: 0 }, 88);
  expect(letters.length).toBeGreaterThanOrEqual(4);
  for (const [index, { x, z }] of letters.entries()) {
    expect(Math.hypot(x, z)).toBeLessThan(79);
    for (const it of letters.slice(index + 1))
      expect(Math.hypot(it.x - x, it.z - z)).toBeGreaterThan(20);
  }
});

test("rain that is too slight to name is not drawn", () => {
  const clocks = [3, 32].map((rain) => ({ id: 1, kind: "clock", rain }));
  expect(clocks.map((it) => conditionsOf(room(it))?.rain)).toEqual([0, 0.5]);
});

test("a run's mission is named by its id, if the scene has it", () => {
  expect(new Book({ missions: [MISSION] }).nameOf("raid")).toBe("The raid");
  expect(new Book(null).nameOf("raid")).toBeUndefined();
});

test.each([
  [true, true, "red", "won", "Your team wins"],
  [false, true, "red", "lost", "Your team loses"],
  [false, true, null, "drawn", "A draw"],
  [false, false, null, "lost", "Mission failed"],
])("won %s, versus %s, with the winner %s, is %s", (won, isVersus, winner, tone, text) => {
  expect(verdictOf(won, isVersus, { winner, aborted: false })).toEqual({ tone, text });
});
