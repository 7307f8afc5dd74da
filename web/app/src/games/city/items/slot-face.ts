import { element } from "../../../ui/dom";
import { iconOf } from "./icons";
import { ammunitionFor, type Slots } from "./stacks";
import "./slots.css";

/** How many of the slots have a key. */
export const HOTBAR_SLOTS = 10;

/** What a slot shows. One of the player's `own` has its key, and a weapon's ammunition. */
export function slotFace(slots: Slots, slot: number, own: boolean): Node[] {
  const key = own && slot < HOTBAR_SLOTS ? [element("small", {}, `${(slot + 1) % 10}`)] : [];
  const stack = slots[slot];
  if (!stack) return key;
  const shots = own ? ammunitionFor(stack.item, slots) : undefined;
  const count = shots ?? (stack.count > 1 ? stack.count : "");
  const className = shots === undefined ? "" : shots ? "shots" : "shots none";
  return [iconOf(stack.item), ...key, element("b", { className }, `${count}`)];
}
