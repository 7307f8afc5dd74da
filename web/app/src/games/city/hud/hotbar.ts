import { element } from "../../../ui/dom";
import { refill } from "../../../ui/patch";
import { HOTBAR_SLOTS, slotFace } from "../items/slot-face";
import type { Item } from "../types";
import { canPartWith, type Slots, stackName } from "../items/stacks";

const hint = (key: string, action: string) => element("span", {}, element("kbd", {}, key), action);

/** The slots that have keys, and what can be done with the chosen one. */
export class Hotbar {
  readonly node = element("div", { id: "item-bar", hidden: true });

  /**
   * `hands` is for the player's own page. With no slots it hides. `seated` has what a player
   * in a seat holds, whichever slot is chosen.
   */
  show(
    slots: Slots,
    chosen: number,
    hands?: { usingPad: boolean },
    seated?: { holds: Item | undefined },
  ): void {
    this.node.hidden = slots.length === 0;
    const stacks = slots.map((it) => it && [it.item.id, it.count]);
    refill(this.node, [stacks, chosen, hands?.usingPad, seated], () => {
      const cells = slots.slice(0, HOTBAR_SLOTS).map((stack, slot) => {
        const className = slot === chosen ? "item-slot chosen" : "item-slot";
        const ariaLabel = stack ? stackName(stack) : "Empty";
        return element("li", { className, ariaLabel }, ...slotFace(slots, slot, true));
      });
      const stack = slots[chosen];
      const held = seated ? seated.holds : stack?.item;
      const caption = element("p", {}, element("b", { id: "in-hand" }, held?.name ?? "Bare hands"));
      if (hands) {
        const which = stack && stack.item !== held ? `: ${stack.item.name}` : "";
        if (stack?.item.heals) caption.append(hint(hands.usingPad ? "↑" : "V", `Use${which}`));
        if (stack && canPartWith(stack) && !hands.usingPad)
          caption.append(hint("X", `Drop${which}`));
        caption.append(hint(hands.usingPad ? "↓" : "Tab", "Inventory"));
      }
      return [caption, element("ol", {}, ...cells)];
    });
  }
}
