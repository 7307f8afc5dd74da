import type { Who } from "./encounter";
import type { Role, Slot } from "./types";

export const SLOTS: readonly Slot[] = [
  "tank1",
  "tank2",
  "healer1",
  "healer2",
  "damage1",
  "damage2",
  "damage3",
  "damage4",
];

export const ROLE_COLORS: Record<Role, string> = {
  tank: "#4d9bff",
  healer: "#4fd88a",
  damage: "#ff6470",
};

export function roleOf(slot: Slot): Role {
  return slot.slice(0, -1) as Role;
}

/** Such as "Tank 1", or "Healer". */
export function slotName(who: Who): string {
  return who.charAt(0).toUpperCase() + who.slice(1).replace(/\d/, " $&");
}

/** Such as "T1". */
export function shortName(slot: Slot): string {
  return slot.charAt(0).toUpperCase() + slot.slice(-1);
}
