import type { Catalogue } from "../items/catalogue";
import { ammunitionFor, belongingsOf, slotsOf } from "../items/stacks";
import type { Entities, Player, Weapon } from "../types";

/** What the page needs of the simulation's table of weapons. */
interface Arm {
  rangeM: number;
  /** The bullets, pellets or darts of one shot. */
  pellets: number;
  /** From the middle pellet to the ring of the others. */
  spreadRad: number;
}

export const ARMS: Record<Weapon, Arm> = {
  fists: { rangeM: 1.5, pellets: 0, spreadRad: 0 },
  pistol: { rangeM: 90, pellets: 1, spreadRad: 0 },
  shotgun: { rangeM: 35, pellets: 8, spreadRad: 0.05 },
  rifle: { rangeM: 180, pellets: 1, spreadRad: 0 },
  rocket: { rangeM: 180, pellets: 0, spreadRad: 0 },
  grenade: { rangeM: 20, pellets: 0, spreadRad: 0 },
  tranquilizer: { rangeM: 45, pellets: 1, spreadRad: 0 },
};

/** Whether the host would let them fire. In a seat they hold a pistol or nothing. */
export function canFire({ status, stance, depth, hand }: Player): boolean {
  if (status !== "awake") return false;
  if (stance === "seated") return Boolean(hand);
  return (stance === "foot" || stance === "cover") && depth !== "swimming";
}

/** Whether their weapon has nothing to fire, as far as the page has been told. */
export function isEmpty(player: Player, entities: Entities, catalogue: Catalogue): boolean {
  const own = belongingsOf(player.id, entities);
  return !!own && ammunitionFor(catalogue.item(player.hand), slotsOf(own.stacks, catalogue)) === 0;
}
