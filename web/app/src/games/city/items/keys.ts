import type { CityCommand } from "../types";
import { HOTBAR_SLOTS } from "./slot-face";
import { canPartWith, type Slots } from "./stacks";

/** The digit on a key, in the top row or on the number pad. */
export function digitOf(code: string): number | undefined {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
  return digit === undefined ? undefined : Number(digit);
}

/** The slot that is chosen after a press. In a vehicle the bumpers have other work. */
export function slotAfter(code: string, slot: number, riding: boolean): number {
  const digit = digitOf(code);
  if (digit !== undefined) return (digit + HOTBAR_SLOTS - 1) % HOTBAR_SLOTS;
  if (code === "PadRight" || (code === "PadRB" && !riding)) return (slot + 1) % HOTBAR_SLOTS;
  if (code === "PadLeft" || (code === "PadLB" && !riding))
    return (slot + HOTBAR_SLOTS - 1) % HOTBAR_SLOTS;
  return slot;
}

/** What a press does with the item in hand. */
export function commandFor(code: string, slots: Slots, slot: number): CityCommand | undefined {
  const stack = slots[slot];
  if (!stack) return undefined;
  if ((code === "KeyV" || code === "PadUp") && stack.item.heals) return { use: slot };
  return code === "KeyX" && canPartWith(stack) ? { drop: { slot, count: 1 } } : undefined;
}
