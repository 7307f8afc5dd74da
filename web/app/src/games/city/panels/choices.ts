import { canPartWith, type Slots, type Stack } from "../items/stacks";
import type { Belongings, CityCommand } from "../types";

/** The most cash that goes into one heap on the ground. */
const HEAP = 60_000;

/** What a panel shows. */
export interface Contents extends Pick<Belongings, "panel" | "open" | "cash" | "bank"> {
  title: string;
  own: Slots;
  theirs: Slots;
  /** A shop's, for each of its slots. */
  prices: (number | undefined)[];
}

export interface Selection {
  side: "own" | "theirs";
  slot: number;
}

/** A button, and what it sends. */
export interface Choice {
  label: string;
  command: CityCommand;
}

/** Whether things can be taken from what is open, and put there. */
export function holdsThings({ panel }: Contents): boolean {
  return panel === "container" || panel === "trunk" || panel === "pockets";
}

/** What can be done with a stack. `amount` is for a part of it, and the usual choice comes first. */
export function choicesFor(
  contents: Contents,
  { side, slot }: Selection,
  amount: number,
): Choice[] {
  const stack = contents[side][slot];
  const { open, panel } = contents;
  if (!stack?.count) return [];
  const parts = (verb: string, command: (count: number) => CityCommand): Choice[] => {
    const all = { label: stack.count > 1 ? `${verb} all` : verb, command: command(stack.count) };
    const isPart = amount >= 1 && amount < stack.count;
    return isPart ? [all, { label: `${verb} ${amount}`, command: command(amount) }] : [all];
  };
  if (side === "theirs") {
    if (isKept(contents, stack)) return [];
    return parts("Take", (count) => ({ take: { from: open, slot, count } }));
  }
  if (!canPartWith(stack)) return [];
  if (holdsThings(contents)) return parts("Put", (count) => ({ put: { into: open, slot, count } }));
  const use =
    stack.item.heals && panel === "none" ? [{ label: "Use", command: { use: slot } }] : [];
  return [...use, ...parts("Drop", (count) => ({ drop: { slot, count } }))];
}

/** Empties what is open. */
export function takeEverything(contents: Contents): CityCommand[] {
  return contents.theirs.flatMap((stack, slot) =>
    stack?.count && !isKept(contents, stack)
      ? [{ take: { from: contents.open, slot, count: stack.count } }]
      : [],
  );
}

/** How many of a shop's stack to offer at once: one, and a batch of what is used up in numbers. */
export function lotsOf({ item, count }: Stack): number[] {
  const batch = Math.min(count, item.stack >= 30 ? 10 : 1);
  return batch > 1 ? [1, batch] : [1];
}

export function dropCash({ cash }: Contents, amount: number): CityCommand | undefined {
  return amount >= 1 && amount <= Math.min(cash, HEAP) ? { drop_cash: amount } : undefined;
}

function isKept({ panel }: Contents, stack: Stack): boolean {
  return panel === "pockets" && !canPartWith(stack);
}
