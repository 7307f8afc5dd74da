import { Catalogue } from "../src/games/city/items/catalogue";
import { Names } from "../src/games/city/items/names";
import type { Entities, Pedestrian, Player, Vehicle } from "../src/games/city/types";

const RIDE = 2;

/** Of a room with a shop, a garage, a gate and a contact. */
export const NAMES = new Names(
  new Catalogue({ tags: ["store"], stations: [{ prices: [7] }, { prices: [80, 30] }] }),
  {
    name: "Town",
    spawns: [],
    stations: [{ sort: "shop", name: "Corner shop", pos: [0, 0, 0] }],
    doors: [{ sort: "gate", key: "yard", pos: [0, 0, 0], size: [5, 2] }],
    people: [{ role: "contact", name: "The fixer", pos: [0, 0, 0] }],
  },
  new Map([[1, "Ada"]]),
);

/** One who stands at the origin, unhurt. */
export function player(fields: Partial<Player> = {}): Player {
  const where = { pos: [0, 0, 0], vel: [0, 0, 0], yaw: 0, grounded: true, depth: "dry" };
  const doing = { ride: 0, stance: "foot", place: 0, beat_ticks: 0, prompt: "none" };
  const faring = { health: 100, status: "awake", status_ticks: 0, stamina: 10_000 };
  return { id: 1, kind: "player", seat: 0, ...where, ...doing, ...faring, ...fields } as Player;
}

/** A calm stroller at the origin. */
export function pedestrian(fields: Partial<Pedestrian> = {}): Pedestrian {
  const mind = { role: "stroller", mood: "calm", link: 0, goal: [0, 0, 0], suspicion: 0, post: 0 };
  return { ...player(), id: 3, kind: "pedestrian", ...mind, ...fields } as Pedestrian;
}

/** The driver of {@link vehicle}. */
export function seated(fields: Partial<Player> = {}): Player {
  return player({ ride: RIDE, stance: "seated", pos: [0.4, -0.3, 0], ...fields });
}

/** A sound compact, parked at the origin. */
export function vehicle(fields: Partial<Vehicle> = {}): Vehicle {
  const where = { pos: [0, 0.62, 0], rot: [0, 0, 0, 1], vel: [0, 0, 0], steer: 0, throttle: 0 };
  const faring = { health: 1000, condition: "sound", flats: 0, boost: 10_000, siren: false };
  return { id: RIDE, kind: "vehicle", class: "compact", ...where, ...faring, ...fields } as Vehicle;
}

export function room(...entities: { id: number }[]): Entities {
  return new Map(entities.map((entity) => [entity.id, entity])) as Entities;
}
