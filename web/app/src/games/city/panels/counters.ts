import { element } from "../../../ui/dom";
import { iconOf } from "../items/icons";
import { dollars } from "../items/stacks";
import { type Contents, lotsOf } from "./choices";
import { control, type Send } from "./control";

const FEE = 2;
const WITHDRAWAL = 100;

/** A shop's stock, with its prices. */
export function shop({ theirs, prices, cash, open, own }: Contents, send: Send): Node[] {
  const rows = theirs.flatMap((stack, slot) => {
    if (!stack) return [];
    const price = prices[slot] ?? stack.item.price;
    const held = own.reduce((sum, it) => sum + (it?.item === stack.item ? it.count : 0), 0);
    const buttons = lotsOf(stack).map((count, lot) => {
      const buy = () => send({ take: { from: open, slot, count } });
      const label = `${lot ? `${count} for` : "Buy for"} ${dollars(price * count)}`;
      const made = control(
        `buy-${slot}-${lot}`,
        label,
        stack.count && price * count <= cash ? buy : undefined,
      );
      made.ariaLabel = `${stack.item.name}: ${label}`;
      return made;
    });
    const stock = stack.count ? `${stack.count} in stock` : "Sold out";
    const note = element("small", {}, held ? `${stock}, you have ${held}` : stock);
    return element(
      "li",
      {},
      iconOf(stack.item),
      element("p", {}, stack.item.name, note),
      ...buttons.toReversed(),
    );
  });
  return [
    rows.length
      ? element("ul", { id: "stock" }, ...rows)
      : element("p", {}, "Nothing is for sale."),
  ];
}

export function cashMachine({ cash, bank }: Contents, send: Send): Node[] {
  const [paid, taken] = [Math.max(cash - FEE, 0), Math.min(bank, WITHDRAWAL)];
  return [
    element(
      "p",
      { className: "readout" },
      element("small", {}, "Balance"),
      element("output", { id: "balance" }, dollars(bank)),
    ),
    element(
      "div",
      { className: "choices" },
      control(
        "pay-in",
        paid ? `Pay in ${dollars(paid)}` : "Pay in",
        paid ? () => send("pay_in") : undefined,
      ),
      control(
        "take-out",
        `Take out ${dollars(taken || WITHDRAWAL)}`,
        taken ? () => send("take_out") : undefined,
      ),
    ),
    element("small", {}, `Paying in costs ${dollars(FEE)}. Fines cannot touch the bank.`),
  ];
}
