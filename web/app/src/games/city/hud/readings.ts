import { shapeOf } from "../shapes";
import type { Player, Vehicle } from "../types";

const KMH_PER_M_PER_S = 3.6;
const FULL = { person: 100, vehicle: 1000, reserve: 10_000 };
const CLASS_NAMES: Partial<Record<Vehicle["class"], string>> = {
  sports: "Sports car",
  muscle: "Muscle car",
  suv: "SUV",
  police: "Police car",
  ice_cream_van: "Ice-cream van",
};
const CONDITIONS = { sound: undefined, wrecked: "Wrecked", flooded: "Flooded", burnt: "Burnt out" };
const STATUSES = {
  awake: undefined,
  stunned: "Stunned",
  knocked_out: "Knocked out",
  asleep: "Asleep",
  down: "Knocked down",
  dead: "Dead",
};

/** What the player must not miss. */
export interface Alert {
  /** For its colour. */
  mood: "dazed" | "dead" | "danger";
  title: string;
  detail: string;
}

/** What a vehicle's instruments show. Shares are from 0 to 1. */
export interface Instruments {
  name: string;
  kmh: number;
  /** Of its top speed. */
  speed: number;
  boost: number;
  /** An old recording has none, and nothing to say of the boost. */
  health: number | undefined;
  warnings: string[];
}

/** From 0 to 1. In an old recording the living have no health, and this gives nothing. */
export function healthOf({ health, status }: Player): number | undefined {
  return health || status === "dead" ? health / FULL.person : undefined;
}

/** From 0 to 1. Only a player's own page is told of it. */
export function staminaOf({ stamina }: Player): number {
  return stamina / FULL.reserve;
}

export function instrumentsOf(vehicle: Vehicle): Instruments {
  const kmh = Math.round(Math.hypot(...vehicle.vel) * KMH_PER_M_PER_S);
  const condition = CONDITIONS[vehicle.condition];
  const flats = [0, 1, 2, 3].filter((wheel) => (vehicle.flats >> wheel) & 1);
  // A two-wheeler is simulated on four wheels, in two pairs.
  const tyres = new Set(flats.map((wheel) => (shapeOf(vehicle).two_wheeler ? wheel >> 1 : wheel)));
  const warnings = [
    vehicle.burning && "On fire",
    condition,
    tyres.size > 0 && (tyres.size === 1 ? "1 flat tyre" : `${tyres.size} flat tyres`),
  ];
  return {
    name: vehicleName(vehicle),
    kmh,
    speed: Math.min(kmh / shapeOf(vehicle).top_speed_km_h, 1),
    boost: (vehicle.boost || 0) / FULL.reserve,
    health: vehicle.health || condition ? vehicle.health / FULL.vehicle : undefined,
    warnings: warnings.filter((it) => typeof it === "string"),
  };
}

export function vehicleName({ class: id = "compact", pursuit }: Vehicle): string {
  const name = CLASS_NAMES[id] ?? id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");
  return pursuit ? `${name} (pursuit)` : name;
}

/** `culprit` is the name of whoever is to blame for the player's last hurt. */
export function alertOf(
  player: Player,
  ride: Vehicle | undefined,
  tickHz: number,
  culprit?: string,
): Alert | undefined {
  /** Far things come with no timers. */
  const countdown = (words: string, ticks: number) =>
    ticks ? `${words} in ${Math.ceil(ticks / tickHz)}` : "";
  const { status, status_ticks, stance } = player;
  if (status === "dead") {
    const killer = player.blame === player.id ? "your own hand" : culprit;
    const title = killer ? `Killed by ${killer}` : STATUSES.dead;
    return { mood: "dead", title, detail: countdown("Back", status_ticks) };
  }
  if (ride?.burning && ride.condition !== "burnt") {
    return {
      mood: "danger",
      title: "On fire! Get out",
      detail: countdown("Explodes", ride.fire_ticks),
    };
  }
  const title = STATUSES[status];
  if (!title) return undefined;
  if (status === "asleep" && stance === "bench")
    return { mood: "dazed", title, detail: "Move to wake up" };
  const isLong = status === "knocked_out" || status === "asleep";
  return { mood: "dazed", title, detail: isLong ? countdown("Awake", status_ticks) : "" };
}
