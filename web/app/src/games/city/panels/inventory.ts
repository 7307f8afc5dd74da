import { element } from "../../../ui/dom";
import { slotFace } from "../items/slot-face";
import { canPartWith, dollars, stackName } from "../items/stacks";
import {
  choicesFor,
  type Contents,
  dropCash,
  holdsThings,
  type Selection,
  takeEverything,
} from "./choices";
import { control, type Send } from "./control";

const USUAL_AMOUNT = 1;

/** The player's slots, under those of whatever they have open. */
export class Inventory {
  /** All that its look depends on, besides its contents. */
  readonly state = {
    selection: undefined as Selection | undefined,
    moving: false,
    amount: USUAL_AMOUNT,
  };
  private dragged: Selection | undefined;
  /** It outlives each rendering, so that typing is not disturbed. */
  private readonly amount = element("input", {
    name: "amount",
    inputMode: "numeric",
    maxLength: 5,
    autocomplete: "off",
    value: `${USUAL_AMOUNT}`,
  });

  /** `focusOn` is given the name of the control that should have the focus next. */
  constructor(
    private readonly send: Send,
    private readonly focusOn: (name: string) => void,
  ) {
    // It also gets the focus back from nowhere, after each rendering, and typing then goes on.
    this.amount.addEventListener("focus", (event) => event.relatedTarget && this.amount.select());
    this.amount.addEventListener("input", () => {
      this.amount.value = this.amount.value.replaceAll(/\D/g, "");
      this.state.amount = Number(this.amount.value);
    });
  }

  reset(): void {
    Object.assign(this.state, { selection: undefined, moving: false });
    this.setAmount(USUAL_AMOUNT);
  }

  render(contents: Contents): Node[] {
    const { amount } = this.state;
    const amounts = element(
      "div",
      { className: "choices" },
      element("label", {}, "Amount", this.amount),
      control("fewer", "−", amount > 1 ? () => this.setAmount(amount - 1) : undefined),
      control("more", "+", () => this.setAmount(amount + 1)),
    );
    const own = [this.grid(contents, "own"), this.details(contents), amounts];
    if (!holdsThings(contents)) {
      const drop = dropCash(contents, amount);
      amounts.append(
        control("drop-cash", `Drop ${dollars(amount)}`, drop && (() => this.send(drop))),
      );
      return own;
    }
    const takes = takeEverything(contents);
    amounts.append(
      control(
        "take-everything",
        "Take everything",
        takes.length ? () => takes.forEach(this.send) : undefined,
      ),
    );
    return [this.grid(contents, "theirs"), element("h2", {}, "Yours"), ...own];
  }

  private setAmount(amount: number): void {
    this.state.amount = amount;
    this.amount.value = `${amount}`;
  }

  private grid(contents: Contents, side: Selection["side"]): HTMLElement {
    const { selection } = this.state;
    const cells = contents[side].map((stack, slot) => {
      const here = { side, slot };
      const title = stack ? stackName(stack) : "Empty";
      const isChosen = selection?.side === side && selection.slot === slot;
      const className = isChosen ? "item-slot chosen" : "item-slot";
      const cell = element(
        "button",
        { name: `${side}-${slot}`, className, title, ariaLabel: title, draggable: !!stack },
        ...slotFace(contents[side], slot, side === "own"),
      );
      cell.addEventListener("click", (event) => this.choose(contents, here, event));
      cell.addEventListener("dragstart", () => (this.dragged = here));
      cell.addEventListener("dragend", () => (this.dragged = undefined));
      cell.addEventListener("dragover", (event) => event.preventDefault());
      cell.addEventListener("drop", () => this.dragged && this.carry(contents, this.dragged, here));
      return cell;
    });
    return element("div", { className: "slots" }, ...cells);
  }

  private choose(contents: Contents, here: Selection, { shiftKey, detail }: MouseEvent): void {
    const { state } = this;
    if (state.moving && state.selection) this.carry(contents, state.selection, here);
    else if (holdsThings(contents) && (shiftKey || detail === 2)) this.pass(contents, here);
    // A click that came from a key or a gamepad.
    else if (detail === 0) this.focusOn("choice-0");
    Object.assign(state, { selection: here, moving: false });
  }

  private carry(contents: Contents, from: Selection, to: Selection): void {
    if (from.side !== to.side) this.pass(contents, from);
    else if (to.side === "own") this.send({ move: { from: from.slot, to: to.slot } });
  }

  /** Sends a whole stack to the other side. */
  private pass(contents: Contents, from: Selection): void {
    const [all] = choicesFor(contents, from, 0);
    if (all) this.send(all.command);
  }

  private details(contents: Contents): HTMLElement {
    const { selection, moving, amount } = this.state;
    const stack = selection && contents[selection.side][selection.slot];
    const row = element("div", { id: "chosen-item", className: "choices" });
    if (!stack || moving) {
      const help = holdsThings(contents)
        ? "Choose an item. Shift and a click passes it over."
        : "Choose an item, or drag it to another slot.";
      row.append(element("small", {}, stack ? `Choose a slot for ${stack.item.name}.` : help));
      return row;
    }
    const choices = choicesFor(contents, selection, amount);
    row.append(
      element("b", {}, stack.item.name),
      ...choices.map(({ label, command }, index) =>
        control(`choice-${index}`, label, () => {
          this.send(command);
          if (label.endsWith("all") || stack.count === 1)
            this.focusOn(`${selection.side}-${selection.slot}`);
        }),
      ),
    );
    if (selection.side === "own" && canPartWith(stack)) {
      row.append(
        control("move", "Move", () => {
          this.state.moving = true;
          this.focusOn(`own-${selection.slot}`);
        }),
      );
    }
    return row;
  }
}
