import type { Held } from "@tickhost/kit/page";
import { PerspectiveCamera, Ray, Vector3 } from "three";
import { expect, test } from "vitest";
import { Harm } from "../src/games/city/combat/harm";
import { sight } from "../src/games/city/combat/sighting";
import { Trigger } from "../src/games/city/combat/trigger";
import { isEmpty } from "../src/games/city/combat/weapons";
import { deedOf } from "../src/games/city/happenings";
import { Catalogue } from "../src/games/city/items/catalogue";
import { Hinges } from "../src/games/city/sound/hinges";
import type { CityEvent, Player, Weapon } from "../src/games/city/types";
import { ChaseCamera } from "../src/render/chase-camera";
import { player, room, seated, vehicle } from "./city-fixtures";

const PISTOL = 9;
const wallAt = (metres: number) => ({
  distance: (_from: Vector3, _way: Vector3, reach: number) => Math.min(metres, reach),
});
const OPEN = wallAt(Infinity);

/** Looks along +Z at a height, from 3 m behind the shooter. */
function look(y: number, others: { id: number }[], level = OPEN, self = player()) {
  const ray = new Ray(new Vector3(0, y, -3), new Vector3(0, 0, 1));
  const { point, target } = sight(
    ray,
    3,
    { solids: level, doors: [{ pos: [-0.6, 0, 5], size: [1.2, 2.2] }] },
    room(self, ...others),
    self,
  );
  return [target?.id, Number(point.z.toFixed(2))];
}

const other = (fields: Partial<Player> = {}) => player({ id: 7, pos: [0, 0, 10], ...fields });

test("the aim is on the nearest of a person, a vehicle, a crate and the level", () => {
  const crate = { id: 3, kind: "crate", pos: [0, 0.5, 5], rot: [0, 0, 0, 1], size: 1 };
  expect(look(0.7, [other()])).toEqual([7, 10]);
  expect(look(0.7, [other({ kind: "pedestrian" } as never)])).toEqual([7, 10]);
  expect(look(0.7, [other()], wallAt(6))).toEqual([undefined, 6]);
  expect(look(0.7, [other(), crate])).toEqual([undefined, 4.5]);
  expect(look(0.7, [other(), vehicle({ pos: [0, 0.62, 6] })])[0]).toBe(2);
  expect(look(2.5, [other(), vehicle({ pos: [0, 0.62, 6] })])).toEqual([undefined, 200]);
});

test("a door hides somebody until it opens", () => {
  const door = { id: 4, kind: "door", index: 0, openness: 0 };
  expect(look(1.4, [other(), door])).toEqual([undefined, 4.95]);
  door.openness = 1;
  expect(look(1.4, [other(), door])).toEqual([7, 10]);
});

test.each<Partial<Player>>([
  { pos: [0, 0, -1.5] },
  { pos: [0.5, 0, 10] },
  { ghost_ticks: 9 },
  { status: "asleep" },
  { stance: "cover", crouched: true },
])("the aim passes one who is %o", (fields) => {
  expect(look(1.4, [other(fields)])).toEqual([undefined, 200]);
});

test("the aim passes the shooter's own vehicle, and meets one who rises from cover", () => {
  expect(look(0.7, [vehicle()], OPEN, seated())).toEqual([undefined, 200]);
  expect(look(1.4, [other({ stance: "cover", crouched: true, aims: true })])).toEqual([7, 10]);
});

const holding = (...codes: string[]) => ({ keys: new Set(codes), pad: { buttons: [] } }) as Held;

function triggerOf(who: Player | undefined, weapon: Weapon): Trigger {
  const trigger = new Trigger();
  trigger.follow(who, weapon, 0);
  return trigger;
}

test("a weapon aims on foot, and fists or a seat only on request", () => {
  const driver = seated({ hand: PISTOL });
  expect(triggerOf(player(), "rifle").aims(holding())).toBe(true);
  for (const trigger of [triggerOf(player(), "fists"), triggerOf(driver, "pistol")]) {
    expect([trigger.aims(holding()), trigger.aims(holding("MouseRight"))]).toEqual([false, true]);
  }
});

test("a punch aims for half a second, and leaves the camera alone", () => {
  const trigger = triggerOf(player(), "fists");
  expect(trigger.press("MouseLeft", holding())).toBe(true);
  trigger.follow(player(), "fists", 0.4);
  expect([trigger.aims(holding()), trigger.shoulders(holding())]).toEqual([true, false]);
  trigger.follow(player(), "fists", 0.2);
  expect(trigger.aims(holding())).toBe(false);
});

test("nobody fires from a panel, a ladder, the water, their sleep or a seat with no pistol", () => {
  const unable = [{ stance: "ladder" }, { depth: "swimming" }, { status: "asleep" }] as const;
  const held = holding("MouseLeft", "MouseRight");
  for (const who of [undefined, seated(), ...unable.map((it) => player(it))]) {
    const trigger = triggerOf(who, "pistol");
    expect(trigger.press("MouseLeft", held) || trigger.pulls(held) || trigger.aims(held)).toBe(
      false,
    );
  }
});

test("a gamepad's right trigger fires, unless it has to run or to accelerate", () => {
  expect(triggerOf(player(), "rifle").pulls(holding("PadRT"))).toBe(true);
  expect(triggerOf(player(), "fists").pulls(holding("PadRT"))).toBe(false);
  const driving = triggerOf(seated({ hand: PISTOL }), "pistol");
  expect(driving.pulls(holding("PadRT", "PadLT"))).toBe(false);
  expect(driving.pulls(holding("PadRightStick"))).toBe(true);
});

test("a gun is empty without its own ammunition", () => {
  const armed = player({ hand: PISTOL });
  const emptyWith = (item: number) => {
    const own = { id: 5, kind: "belongings", of: 1, stacks: [item * 65_536 + 3] };
    return isEmpty(armed, room(own), new Catalogue());
  };
  expect([emptyWith(15), emptyWith(16)]).toEqual([false, true]);
});

test("harm points at its shooter or its blast, whichever news comes first, and a fall nowhere", () => {
  const harm = new Harm();
  const at = (health: number, dtS = 0.1) =>
    harm.follow(player({ health, blame: 7 }), room(), 0, dtS);
  const shot: CityEvent["shot"] = {
    weapon: "pistol",
    from: [-9, 1, 0],
    to: [0, 1, 0],
    lands: true,
  };
  expect(at(100).strength).toBe(0);
  expect(at(80)).toEqual({ strength: 1, bearing: undefined });
  harm.notice({ shot }, 7);
  harm.notice({ shot: { ...shot, from: [9, 1, 0] } }, 8);
  expect(at(80).bearing).toBeCloseTo(Math.PI / 2);
  expect(at(80, 2).strength).toBe(0);
  expect(at(70).bearing).toBeUndefined();
  harm.notice({ blast: { pos: [4, 0, 0], radius: 7 } }, 3);
  expect(at(30).bearing).toBeCloseTo(-Math.PI / 2);
});

test("an aiming camera stands close over the right shoulder, as far as a wall allows", () => {
  const settle = (level: typeof OPEN) => {
    const camera = new PerspectiveCamera(58);
    const subject = { pivot: new Vector3(), yaw: 0, distance: 5, rideSpeed: 0 };
    const shoulder = { right: 0.7, up: 0, boom: 0.5, lens: 0.5 };
    new ChaseCamera(camera, level).follow(subject, { right: 0, up: 0, zoom: 0 }, 5, shoulder);
    return camera;
  };
  const { position, fov } = settle(OPEN);
  expect([position.x, fov]).toEqual([expect.closeTo(-0.7), expect.closeTo(29)]);
  expect(position.z).toBeGreaterThan(-2.6);
  expect(settle(wallAt(0.5)).position.x).toBeCloseTo(-0.15);
});

test("a door is heard as it starts to open and once it is shut, and not as it comes into view", () => {
  const [hinges, door] = [new Hinges(), { id: 1, kind: "door", pos: [0, 0, 0] }];
  const step = (goal: number, openness: number) =>
    hinges.watch(room(Object.assign(door, { goal, openness }))).map(({ name }) => name);
  const heard = [step(1, 1), step(0, 0.5), step(0, 0), step(-1, 0), step(-1, -1)];
  expect(heard).toEqual([[], [], ["shutting"], ["opening"], []]);
});

test("a deed is heard at its entity, or else at its doer", () => {
  const entities = room(seated(), vehicle({ pos: [10, 1, 0] }));
  const heard = (on: number, act = "buy") =>
    deedOf({ deed: { act, by: 1 } } as never, on, entities);
  expect(heard(2)).toMatchObject({ name: "buy", pos: [10, 1, 0] });
  expect(heard(99)?.pos[0]).toBeCloseTo(10.4);
  expect(heard(2, "juggle")).toBeUndefined();
});
