import type { Belongings, Entities, Item } from "../types";
import { AMMUNITION, type Catalogue, hasTag } from "./catalogue";

export interface Stack {
  item: Item;
  /** Only a shop, which has sold out, keeps a stack of none. */
  count: number;
}

/** An empty slot has nothing. */
export type Slots = readonly (Stack | undefined)[];

export function slotsOf(lanes: readonly number[], catalogue: Catalogue): Slots {
  return lanes.map((lane) =>
    lane >>> 16 ? { item: catalogue.item(lane >>> 16), count: lane & 0xffff } : undefined,
  );
}

/** Nothing where the page is not told of them, as a spectator's is not. */
export function belongingsOf(player: number, entities: Entities): Belongings | undefined {
  for (const it of entities.values()) {
    if (it.kind === "belongings" && it.of === player && it.stacks?.length) return it;
  }
  return undefined;
}

/** How many shots there are for an item, if it is a weapon. */
export function ammunitionFor({ weapon }: Item, slots: Slots): number | undefined {
  const tag = AMMUNITION[weapon];
  if (!tag) return undefined;
  return slots.reduce((sum, it) => sum + (it && hasTag(it.item, tag) ? it.count : 0), 0);
}

export function canPartWith({ item }: Stack): boolean {
  return item.id !== "phone";
}

export function dollars(amount: number): string {
  return `$${amount.toLocaleString("en-US")}`;
}

export function stackName({ item, count }: Stack): string {
  if (item.id === "cash") return dollars(count);
  return count > 1 ? `${item.name} × ${count}` : item.name;
}
