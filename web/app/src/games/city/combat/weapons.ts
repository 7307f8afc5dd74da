import type { Entities, Item, Player, Weapon } from "../types";

/** What the page needs of the simulation's table of weapons. */
interface Arm {
  /** The tag of what it fires. */
  ammo?: string;
  rangeM: number;
  /** The bullets, pellets or darts of one shot. */
  pellets: number;
  /** From the middle pellet to the ring of the others. */
  spreadRad: number;
}

export const ARMS: Record<Weapon, Arm> = {
  fists: { rangeM: 1.5, pellets: 0, spreadRad: 0 },
  pistol: { ammo: "pistol_ammo", rangeM: 90, pellets: 1, spreadRad: 0 },
  shotgun: { ammo: "shells", rangeM: 35, pellets: 8, spreadRad: 0.05 },
  rifle: { ammo: "rifle_ammo", rangeM: 180, pellets: 1, spreadRad: 0 },
  rocket: { ammo: "rocket", rangeM: 180, pellets: 0, spreadRad: 0 },
  grenade: { rangeM: 30, pellets: 0, spreadRad: 0 },
  tranquilizer: { ammo: "dart", rangeM: 45, pellets: 1, spreadRad: 0 },
};

/** A stack is its item times this, plus its count. */
const STACK_BASE = 65_536;

export function itemInHand({ hand }: Pick<Player, "hand">, items: readonly Item[]) {
  return hand ? items[hand - 1] : undefined;
}

export function weaponInHand(person: Pick<Player, "hand">, items: readonly Item[]): Weapon {
  return itemInHand(person, items)?.weapon ?? "fists";
}

/** Whether the host would let them fire. In a seat they hold a pistol or nothing. */
export function canFire({ status, stance, depth, hand }: Player): boolean {
  if (status !== "awake") return false;
  if (stance === "seated") return Boolean(hand);
  return (stance === "foot" || stance === "cover") && depth !== "swimming";
}

/** Whether their weapon has nothing to fire, as far as the page has been told. */
export function isEmpty(player: Player, entities: Entities, items: readonly Item[]): boolean {
  const { ammo } = ARMS[weaponInHand(player, items)];
  if (!ammo) return false;
  const fits = (stack: number) => {
    const item = items[Math.floor(stack / STACK_BASE) - 1];
    return item?.id === ammo || item?.tags.includes(ammo);
  };
  for (const it of entities.values()) {
    if (it.kind === "belongings" && it.of === player.id && it.stacks?.length) {
      return !it.stacks.some(fits);
    }
  }
  return false;
}
