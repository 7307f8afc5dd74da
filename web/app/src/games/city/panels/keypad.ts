import { element } from "../../../ui/dom";
import { control, type Send } from "./control";

const DIGITS = 4;

/** Collects a code, and tries it when it is whole. The last try stays on show until the next begins. */
export class Keypad {
  typed = "";

  constructor(private readonly send: Send) {}

  type(digit: number): void {
    this.typed = `${this.typed.length < DIGITS ? this.typed : ""}${digit}`;
    if (this.typed.length === DIGITS) this.send({ code: Number(this.typed) });
  }

  erase(): void {
    this.typed = this.typed.slice(0, -1);
  }

  render(): Node[] {
    const key = (digit: number) => control(`digit-${digit}`, `${digit}`, () => this.type(digit));
    const code = element("output", { id: "keypad-code" }, this.typed.padEnd(DIGITS, "–"));
    return [
      element("p", { className: "readout" }, code),
      element(
        "div",
        { id: "keypad" },
        ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map(key),
        control("clear", "Clear", () => (this.typed = "")),
        key(0),
        control("erase", "Back", () => this.erase()),
      ),
    ];
  }
}
