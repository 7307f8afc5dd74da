import { element } from "../../../ui/dom";
import { refill } from "../../../ui/patch";
import { digitOf } from "../items/keys";
import { dollars } from "../items/stacks";
import type { Contents } from "./choices";
import { control, type Send } from "./control";
import { cashMachine, shop } from "./counters";
import { moveFocus, WAYS } from "./focus";
import { Inventory } from "./inventory";
import { Keypad } from "./keypad";
import "./panels.css";

const TOGGLES = new Set(["Tab", "KeyI"]);
const CLOSERS = new Set([...TOGGLES, "Escape", "KeyE", "KeyF", "PadB", "PadY"]);
/** Walking, and the page's own keys, go on working. */
const PASSED_ON = /^(Key[WASDHKMN]|Shift)/;

/** The inventory, or whatever the host has opened. While one shows, it has the pointer and the keys. */
export class Panels {
  private readonly sheet = element("section", { id: "item-panel", role: "dialog" });
  readonly node = element("div", { id: "item-backdrop", hidden: true }, this.sheet);
  private readonly inventory: Inventory;
  private readonly keypad: Keypad;
  private contents: Contents | undefined;
  private wantsInventory = false;
  /** What is open, or nothing. */
  private shown: string | undefined;
  private nextFocus: string | undefined;
  private hadPointer = false;

  constructor(
    private readonly canvas: HTMLElement,
    private readonly send: Send,
    signal: AbortSignal,
  ) {
    this.inventory = new Inventory(send, (name) => (this.nextFocus = name));
    this.keypad = new Keypad(send);
    window.addEventListener("keydown", (event) => this.takeKey(event), { signal, capture: true });
    this.node.addEventListener("click", ({ target }) =>
      target === this.node ? this.close() : this.refresh(),
    );
    this.node.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  get isOpen(): boolean {
    return this.shown !== undefined;
  }

  /** Call each frame. There are no contents for a player who cannot act. */
  show(contents: Contents | undefined): void {
    this.contents = contents;
    if (contents?.panel !== "none") this.wantsInventory = false;
    this.refresh();
  }

  openInventory(): void {
    this.wantsInventory = !!this.contents;
    this.refresh();
  }

  /** Takes a key or a gamepad's button while it is open. */
  press(code: string): void {
    const [way, digit] = [WAYS[code], digitOf(code)];
    const focused = document.activeElement;
    if (CLOSERS.has(code)) this.close();
    else if (way) moveFocus(this.sheet, way);
    else if (code === "PadA" && focused instanceof HTMLElement) focused.click();
    else if (this.contents?.panel === "keypad") {
      if (digit !== undefined) this.keypad.type(digit);
      else if (code === "Backspace") this.keypad.erase();
    }
    this.refresh();
  }

  private close(): void {
    if (!this.wantsInventory) this.send("close");
    this.wantsInventory = false;
    this.refresh();
  }

  private takeKey(event: KeyboardEvent): void {
    const { code, repeat, ctrlKey, metaKey, altKey } = event;
    if (!this.contents || ctrlKey || metaKey || altKey || document.querySelector("dialog[open]"))
      return;
    if (this.isOpen ? PASSED_ON.test(code) : !TOGGLES.has(code)) return;
    event.stopPropagation();
    if (CLOSERS.has(code) || WAYS[code]) event.preventDefault();
    if (repeat && !WAYS[code]) return;
    if (this.isOpen) this.press(code);
    else this.openInventory();
  }

  private refresh(): void {
    const { sheet } = this;
    const contents =
      this.wantsInventory || this.contents?.panel !== "none" ? this.contents : undefined;
    const shown = contents && `${contents.panel} ${contents.open}`;
    const isNew = shown !== this.shown;
    if (isNew) this.turnTo(shown);
    if (!contents) return;
    const focused = isNew ? null : document.activeElement?.getAttribute("name");
    const scrolled = sheet.querySelector("ul")?.scrollTop ?? 0;
    refill(sheet, [contents, this.inventory.state, this.keypad.typed], () => this.render(contents));
    const named = (name: string | null | undefined) =>
      name && sheet.querySelector<HTMLElement>(`[name="${CSS.escape(name)}"]`);
    const next = named(this.nextFocus);
    this.nextFocus = undefined;
    if (next) next.focus();
    else if (isNew || document.activeElement === document.body) {
      if (!isNew) sheet.querySelector("ul")?.scrollTo(0, scrolled);
      (named(focused) || sheet.querySelector<HTMLElement>(":scope > :not(header) button"))?.focus();
    }
  }

  private turnTo(shown: string | undefined): void {
    if (this.shown === undefined) this.hadPointer = document.pointerLockElement === this.canvas;
    this.shown = shown;
    this.node.hidden = shown === undefined;
    this.inventory.reset();
    this.keypad.typed = "";
    if (shown) document.exitPointerLock?.();
    else if (this.hadPointer) void this.capturePointer();
  }

  private async capturePointer(): Promise<void> {
    try {
      await this.canvas.requestPointerLock();
    } catch {
      // Browsers may refuse after Escape. A click on the picture then captures it.
    }
  }

  private render(contents: Contents): Node[] {
    const { panel, title, cash } = contents;
    this.sheet.ariaLabel = title;
    const header = element(
      "header",
      {},
      element("h1", {}, title),
      element("b", { hidden: panel === "keypad" }, `You have ${dollars(cash)}`),
      control("close", "Close", () => this.close()),
    );
    if (panel === "keypad") return [header, ...this.keypad.render()];
    if (panel === "shop") return [header, ...shop(contents, this.send)];
    if (panel === "cash_machine") return [header, ...cashMachine(contents, this.send)];
    return [header, ...this.inventory.render(contents)];
  }
}
