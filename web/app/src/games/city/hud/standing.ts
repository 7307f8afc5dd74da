import type { Entities, Player, Vehicle } from "../types";

/** Something that holds for a player now. */
export interface Badge {
  /** For its colour. */
  sort: "safe" | "ghost" | "party" | "vehicle";
  text: string;
}

/** How long it takes to pick a lock, or to hack. */
const WORK_S = 3;

export function badgesOf(player: Player, entities: Entities, tickHz: number): Badge[] {
  const badges: Badge[] = [];
  if (player.safe) badges.push({ sort: "safe", text: "Safe zone" });
  if (player.ghost_ticks) {
    badges.push({ sort: "ghost", text: `Ghost for ${Math.ceil(player.ghost_ticks / tickHz)} s` });
  }
  if (player.party) {
    const { length } = [...entities.values()].filter(
      (it) => it.kind === "player" && it.party === player.party,
    );
    badges.push({ sort: "party", text: length > 1 ? `Party of ${length}` : "In a party" });
  }
  const ride = entities.get(player.ride);
  if (ride?.kind === "vehicle") {
    if (isOwnedBy(ride, player)) badges.push({ sort: "vehicle", text: "Your vehicle" });
    if (ride.fuelled) badges.push({ sort: "vehicle", text: "Fuelled" });
  }
  return badges;
}

/** A name with a star for one of the viewer's party, and a word for one who cannot be hurt. */
export function markedName(name: string, player: Player, viewer: Player | undefined): string {
  const star = player.party && player.party === viewer?.party ? "★ " : "";
  const word = player.ghost_ticks ? " (ghost)" : player.safe ? " (safe)" : "";
  return star + name + word;
}

/** What is written over a vehicle for a player who stands near. */
export function vehicleMark(vehicle: Vehicle, player: Player): string | undefined {
  if (isOwnedBy(vehicle, player)) return vehicle.locked ? "Yours, locked" : "Yours";
  return vehicle.locked ? "Locked" : undefined;
}

/** What a player is working at, and how much of it is done, from 0 to 1. */
export function workOf(
  player: Player,
  entities: Entities,
  tickHz: number,
): { label: string; share: number } | undefined {
  if (player.stance !== "working" || !player.target) return undefined;
  const label = entities.get(player.target)?.kind === "vehicle" ? "Picking the lock" : "Hacking";
  return { label, share: Math.max(1 - player.beat_ticks / (WORK_S * tickHz), 0) };
}

function isOwnedBy({ owner, owner_id }: Vehicle, player: Player): boolean {
  return owner === "player" && owner_id === player.id;
}
