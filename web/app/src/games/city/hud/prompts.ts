import { Matrix4, Vector3 } from "three";
import { isDriving } from "../controls";
import { bodyPose } from "../poses";
import { shapeOf } from "../shapes";
import type { Entities, Player, Vehicle } from "../types";

/** Something that the player can do now, with its key and its gamepad button. */
export interface Prompt {
  action: string;
  key: string;
  pad: string;
}

const INTERACTIONS: Partial<Record<Player["prompt"], string | undefined>> = {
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
};
const RIDE_ALONG = { action: "Ride along", key: "G", pad: "X" };
const RESET = { action: "Reset", key: "R", pad: "B" };
const LEAVE_COVER = { action: "Leave cover", key: "C", pad: "B" };
const CLIMB = { action: "Up and down", key: "W S", pad: "Left stick" };
/** A vehicle that is faster cannot be reset. */
const RESET_M_S = 8;
const [toLocal, point] = [new Matrix4(), new Vector3()];

/** The most pressing comes first. */
export function promptsFor(
  player: Player,
  ride: Vehicle | undefined,
  entities: Entities,
): Prompt[] {
  if (player.status !== "awake") return [];
  const prompts: Prompt[] = [];
  if (ride && isDriving(player) && isStranded(ride)) prompts.push(RESET);
  const action = INTERACTIONS[player.prompt];
  // Every drive passes through the speeds of bailing out, and few drivers want to.
  const isUnwanted = player.prompt === "bail_out" && ride && isUnderWay(player, ride);
  if (action && !isUnwanted) prompts.push({ action, key: "E", pad: "Y" });
  if (player.prompt === "get_in" || player.prompt === "carjack") {
    const vehicle = nearestVehicle(player, entities);
    if (vehicle && hasSpareSeat(vehicle, entities)) prompts.push(RIDE_ALONG);
  }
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

/** By the distance to its side, as the simulation chooses. */
function nearestVehicle(player: Player, entities: Entities): Vehicle | undefined {
  let [nearest, least]: [Vehicle | undefined, number] = [undefined, Infinity];
  for (const entity of entities.values()) {
    if (entity.kind !== "vehicle" || entity.towed_by || entity.condition !== "sound") continue;
    const { width_m, length_m } = shapeOf(entity);
    const { x, y, z } = point
      .fromArray(player.pos)
      .applyMatrix4(bodyPose(entity, toLocal).invert());
    const gaps = [Math.abs(x) - width_m / 2, Math.abs(y) - 2, Math.abs(z) - length_m / 2];
    const distance = Math.hypot(...gaps.map((gap) => Math.max(gap, 0)));
    if (distance < least) [nearest, least] = [entity, distance];
  }
  return nearest;
}

function hasSpareSeat(vehicle: Vehicle, entities: Entities): boolean {
  const passengers = [...entities.values()].filter(
    (it) => it.kind === "player" && it.ride === vehicle.id && it.place > 0,
  );
  return passengers.length < shapeOf(vehicle).seats.length - 1;
}
