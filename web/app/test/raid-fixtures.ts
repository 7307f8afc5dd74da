import { type Effect, parseEncounters } from "../src/games/raid/encounter";
import { momentOf } from "../src/games/raid/moment";
import { SLOTS } from "../src/games/raid/party";
import type { Slot } from "../src/games/raid/types";

export const effect = (parts: Partial<Effect> = {}): Effect => ({
  set_health: null,
  damage: 0,
  split: false,
  heal: 0,
  knockback: 0,
  along: false,
  remove: [],
  apply: [],
  start: [],
  avoidable: false,
  ...parts,
});

export const mechanic = (parts: object = {}) => {
  const absent = ["name", "target", "shape", "shows", "from", "gaze", "lock", "need", "on_target"];
  return { ...Object.fromEntries(absent.map((key) => [key, null])), on_hit: effect(), ...parts };
};

/** A level of one encounter, as the server writes it. */
export function levelWith(parts: object): string {
  const maps = { bosses: {}, statuses: {}, choices: {}, mechanics: {}, strategies: {} };
  const arena = { floor: [], waymarks: {} };
  return JSON.stringify({ encounters: [{ ...maps, arena, sections: [], ...parts }] });
}

/** A lobby as seat 0, its host, sees it. `seats` says who has which slot. */
export function lobbyWith(seats: Partial<Record<Slot, number>>, parts: object = {}) {
  const raiders = SLOTS.map((slot, index) => {
    const seat = seats[slot] ?? 65_535;
    return { id: index + 2, kind: "raider", slot, human: slot in seats, seat, pos: [index, 0, 5] };
  });
  const room = { id: 1, kind: "room", encounter: 0, host: 0, section: 0, strategy: 0 };
  const entities = new Map([room, ...raiders].map((it) => [it.id, it as never]));
  const names = new Map([
    [0, "Ada"],
    [1, "Bo"],
  ]);
  return momentOf(entities, parseEncounters(levelWith(parts)), { seat: 0, names })!;
}
