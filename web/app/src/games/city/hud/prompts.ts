import { isDriving } from "../controls";
import type { Names } from "../items/names";
import { belongingsOf, dollars } from "../items/stacks";
import { shapeOf } from "../shapes";
import type { Entities, Player, Station, Vehicle } from "../types";

/** Something that the player can do now, with its key and its gamepad button. */
export interface Prompt {
  action: string;
  /** What it is done to, or what it costs. */
  target?: string | undefined;
  key: string;
  pad: string;
}

const INTERACTIONS: Record<Player["prompt"], string | undefined> = {
  none: undefined,
  get_in: "Get in",
  ride_along: "Ride along",
  carjack: "Carjack",
  get_out: "Get out",
  bail_out: "Bail out",
  sit: "Sit down",
  stand_up: "Stand up",
  climb: "Climb",
  let_go: "Let go",
  unlock: "Unlock",
  pick_lock: "Pick the lock",
  locked: "Locked",
  pick_up: "Pick up",
  open: "Open",
  open_trunk: "Open the trunk",
  close: "Close",
  open_door: "Open",
  close_door: "Close",
  search: "Search",
  wake: "Wake",
  talk: "Talk",
  use: "Use",
  hack: "Hack",
  enter_code: "Enter the code",
  fetch: "Fetch a vehicle",
  hand: "Hand over",
  arrest: "Arrest",
};
const RIDE_ALONG = { action: "Ride along", key: "G", pad: "X" };
const WAKE = { action: "Wake", key: "G", pad: "X" };
const STOP = { action: "Stop", key: "E", pad: "Y" };
const REFUEL = { action: "Refuel", key: "Y", pad: "↑" };
const RESPRAY = { action: "Respray and repair", key: "Y", pad: "↑" };
const STORE = { action: "Store", key: "B", pad: "↓" };
const RESET = { action: "Reset", key: "R", pad: "B" };
const LEAVE_COVER = { action: "Leave cover", key: "C", pad: "B" };
const CLIMB = { action: "Up and down", key: "W S", pad: "Left stick" };
/** A vehicle that is faster cannot be reset. */
const RESET_M_S = 8;

/** The most pressing comes first. */
export function promptsFor(
  player: Player,
  ride: Vehicle | undefined,
  entities: Entities,
  names: Names,
): Prompt[] {
  if (player.status !== "awake") return [];
  const prompts: Prompt[] = [];
  if (ride && isDriving(player) && isStranded(ride)) prompts.push(RESET);
  const action = INTERACTIONS[player.prompt];
  // Every drive passes through the speeds of bailing out, and few drivers want to.
  const isUnwanted = player.prompt === "bail_out" && ride && isUnderWay(player, ride);
  const station = entities.get(player.service_at);
  if (station?.kind === "station") prompts.push(...servicesAt(station, names));
  if (action && !isUnwanted) {
    const keys = player.prompt === "wake" ? WAKE : { key: "E", pad: "Y" };
    prompts.push({ ...keys, action, target: targetOf(player, entities, names) });
  }
  const target = entities.get(player.target);
  const isBoarding = player.prompt === "get_in" || player.prompt === "carjack";
  if (isBoarding && target?.kind === "vehicle" && hasSpareSeat(target, entities))
    prompts.push(RIDE_ALONG);
  if (player.prompt === "search" && target && "status" in target && target.status !== "dead")
    prompts.push(WAKE);
  if (player.stance === "working") prompts.push(STOP);
  if (player.stance === "ladder") prompts.push(CLIMB);
  if (player.stance === "cover") prompts.push(LEAVE_COVER);
  return prompts;
}

function isUnderWay(player: Player, ride: Vehicle): boolean {
  return isDriving(player) && ride.throttle !== 0 && !ride.burning;
}

function isStranded({ rot: [x, , z], vel, condition, reset_ticks }: Vehicle): boolean {
  const heightOfUpAxis = 1 - 2 * (x * x + z * z);
  const mayReset = condition === "sound" && !reset_ticks && Math.hypot(...vel) < RESET_M_S;
  return heightOfUpAxis < 0.4 && mayReset;
}

function servicesAt(station: Station, { catalogue }: Names): Prompt[] {
  const services = station.sort === "pump" ? [REFUEL] : [RESPRAY, STORE];
  return services.map(({ action, key, pad }, which) => {
    const price = catalogue.price(station, which);
    return { action, key, pad, target: price === undefined ? undefined : dollars(price) };
  });
}

/** What the prompt is about. */
function targetOf(player: Player, entities: Entities, names: Names): string | undefined {
  const target = entities.get(player.target);
  if (player.prompt === "fetch") {
    const stored = belongingsOf(player.id, entities)?.stored;
    return stored ? `${stored} in storage` : undefined;
  }
  if (player.prompt === "hand" && target?.kind === "pedestrian") {
    return names.catalogue.item(target.wants).name;
  }
  const key = player.prompt === "locked" && names.keyTo(target);
  return key ? `${names.of(target)}, needs “${key}”` : names.of(target);
}

function hasSpareSeat(vehicle: Vehicle, entities: Entities): boolean {
  const passengers = [...entities.values()].filter(
    (it) => it.kind === "player" && it.ride === vehicle.id && it.place > 0,
  );
  return passengers.length < shapeOf(vehicle).seats.length - 1;
}
