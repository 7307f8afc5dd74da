import { button, element, setText } from "../../../ui/dom";
import { refill, tinted, update } from "../../../ui/patch";
import { seatColor } from "../../shared/palette";
import type { Census, Squad } from "../census";
import { LABELS } from "../controls";
import type { Orders } from "../orders";
import { CHASSIS, type Pet } from "../types";
import { chassisIcon } from "./icons";
import "./squad-panel.css";

/** A larger cap shows only the slots that are taken, beyond these. */
const MOST_EMPTY_SLOTS = 10;

type Order = keyof typeof LABELS;

/** A button that gives the focus back, so that Enter and Space do not press it again. */
function control(
  properties: Partial<HTMLButtonElement>,
  click: () => void,
  ...content: (Node | string)[]
): HTMLButtonElement {
  const made = button(properties, "", () => {
    made.blur();
    click();
  });
  made.append(...content);
  return made;
}

/** The pets of the player, or of the followed one, against the caps. With `orders` it commands them. */
export class SquadPanel {
  private readonly ownCount = element("b", { id: "squad-count" });
  private readonly worldCount = element("b", { id: "world-count" });
  private readonly chips = element("div", { id: "pet-chips" });
  private readonly keys = new Map<Order, HTMLElement>();
  private readonly own = element("span", {}, "Squad ", this.ownCount);

  constructor(
    overlay: HTMLElement,
    private readonly orders: Orders | undefined,
  ) {
    const counts = element("header", {}, this.own, element("span", {}, "World ", this.worldCount));
    const panel = element("div", { id: "squad", className: "panel" }, counts, this.chips);
    if (orders) {
      const deploys = CHASSIS.map((it) => this.orderButton(orders, it, chassisIcon(it)));
      const recalls = (["recall_newest", "recall_all"] as const).map((it) =>
        this.orderButton(orders, it),
      );
      panel.append(
        element("div", { id: "deploys" }, ...deploys),
        element("div", { id: "recalls" }, ...recalls),
      );
    }
    overlay.append(panel);
  }

  show({ caps, total }: Census, squad: Squad | undefined, usingPad: boolean): void {
    const pets = squad?.pets ?? [];
    showCount(this.ownCount, pets.length, caps?.per_player);
    showCount(this.worldCount, total, caps?.total);
    for (const part of [this.own, this.chips]) update(part, { hidden: !squad });
    for (const [order, key] of this.keys) setText(key, LABELS[order][usingPad ? "pad" : "key"]);

    const slots = Math.min(caps?.per_player ?? 0, MOST_EMPTY_SLOTS);
    refill(this.chips, [squad?.seat, slots, pets.map(({ id, chassis }) => [id, chassis])], () => [
      ...pets.map((pet) => this.chip(pet)),
      ...Array.from({ length: Math.max(slots - pets.length, 0) }, () => element("span")),
    ]);
  }

  private chip({ id, chassis, owner }: Pet): HTMLElement {
    const { orders } = this;
    const title = orders ? `Recall this ${chassis}` : chassis;
    const properties = { title, ariaLabel: title, disabled: !orders };
    const chip = control(properties, () => orders?.recall(id), chassisIcon(chassis));
    return tinted(chip, seatColor(owner).css);
  }

  private orderButton(orders: Orders, order: Order, ...picture: Node[]): HTMLElement {
    const key = element("kbd");
    this.keys.set(order, key);
    const name = element("span", {}, LABELS[order].name);
    return control({ name: order }, () => orders.act(order), key, ...picture, name);
  }
}

function showCount(target: HTMLElement, count: number, cap: number | undefined): void {
  setText(target, cap === undefined ? `${count}` : `${count} / ${cap}`);
  target.classList.toggle("full", cap !== undefined && count >= cap);
}
