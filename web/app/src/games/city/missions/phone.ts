import { button, element, setText } from "../../../ui/dom";
import { refill, update } from "../../../ui/patch";
import { WAYS } from "../panels/focus";
import { type Actions, type Contents, type Page, screenOf } from "./phone-screen";
import "./phone.css";

const PHONE_KEYS = ["KeyP", "PadLeftStick"];
const CLOSERS = new Set([...PHONE_KEYS, "Escape", "PadB"]);
const CHOOSERS = new Set(["Enter", "NumpadEnter", "PadA"]);

/** What the phone asks of the host. */
export type Requests = Pick<Actions, "accept" | "abandon" | "reply" | "photograph">;

/** The phone and its button. While it is open it has the pointer, but the player moves and drives on. */
export class Phone {
  readonly node = element("section", { id: "phone", ariaLabel: "Phone", hidden: true });
  readonly button = button({ id: "phone-button", hidden: true }, "Phone", () => this.toggle());
  private readonly key = element("kbd");
  private readonly badge = element("b", { id: "phone-badge", hidden: true });
  private readonly actions: Actions;
  private contents: Contents | undefined;
  private page: Page | undefined;
  private isSure = false;
  private hadPointer = false;

  constructor(
    private readonly canvas: HTMLElement,
    requests: Requests,
    signal: AbortSignal,
  ) {
    this.button.prepend(this.key);
    this.button.append(this.badge);
    const closing =
      <T>(act: (choice: T) => void) =>
      (choice: T) => {
        this.turnTo(undefined);
        act(choice);
      };
    this.actions = {
      turnTo: (page) => this.turnTo(page),
      close: () => this.turnTo(undefined),
      accept: closing(requests.accept),
      reply: closing(requests.reply),
      photograph: closing<void>(requests.photograph),
      abandon: () => {
        if (this.isSure) return closing<void>(requests.abandon)();
        this.isSure = true;
        this.refresh();
      },
    };
    window.addEventListener("keydown", (event) => this.takeKey(event), { signal, capture: true });
  }

  get isOpen(): boolean {
    return this.page !== undefined;
  }

  get showsMessages(): boolean {
    return this.page === "messages";
  }

  /** Call each frame. There are no contents for one who cannot use it. */
  show(contents: Contents | undefined, unread: number, usingPad: boolean): void {
    this.contents = contents;
    const asks = !!contents?.replies.length;
    update(this.button, { hidden: !contents, className: asks ? "asks" : "" });
    update(this.badge, { hidden: !asks && !unread, textContent: asks ? "Reply" : `${unread}` });
    setText(this.key, usingPad ? "LS" : "P");
    if (!contents && this.isOpen) this.turnTo(undefined);
    this.refresh();
  }

  buzz(): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const rotate = ["0deg", "-6deg", "6deg", "0deg"];
    this.button.animate({ rotate }, { duration: 140, iterations: 4 });
  }

  /** Takes a key or a gamepad's button, and says whether that was the phone's. */
  press(code: string): boolean {
    const way = WAYS[code];
    if (this.isOpen ? CLOSERS.has(code) : PHONE_KEYS.includes(code)) this.toggle();
    else if (!this.isOpen) return false;
    else if (way?.[0]) this.turnTo(way[0] < 0 ? "jobs" : "messages");
    else if (way) this.moveFocus(way[1]);
    else if (CHOOSERS.has(code)) this.node.querySelector<HTMLElement>(":focus")?.click();
    else return false;
    return true;
  }

  private toggle(): void {
    this.button.blur();
    const { contents } = this;
    if (this.isOpen || !contents) return this.turnTo(undefined);
    const isTalking = contents.job && contents.entries.length > 0;
    this.turnTo(isTalking ? "messages" : "jobs");
  }

  private takeKey(event: KeyboardEvent): void {
    const { code, repeat, ctrlKey, metaKey, altKey, target } = event;
    const isTyped = target instanceof HTMLInputElement || document.querySelector("dialog[open]");
    if (!this.isOpen || isTyped || ctrlKey || metaKey || altKey) return;
    if (!WAYS[code] && !CLOSERS.has(code) && !CHOOSERS.has(code)) return;
    event.stopPropagation();
    event.preventDefault();
    if (!repeat || WAYS[code]) this.press(code);
  }

  private moveFocus(step: number): void {
    const buttons = [...this.node.querySelectorAll<HTMLElement>(":not(nav:first-child) > button")];
    const at = buttons.findIndex((it) => it === document.activeElement);
    const next = buttons.at((at + step) % buttons.length);
    next?.focus();
    next?.closest("article")?.scrollIntoView({ block: "nearest" });
  }

  private turnTo(page: Page | undefined): void {
    if (page === this.page) return;
    if (!this.isOpen) this.hadPointer = document.pointerLockElement === this.canvas;
    [this.page, this.isSure, this.node.hidden] = [page, false, !page];
    if (!page) {
      refill(this.node, null, () => []);
      return void (this.hadPointer && this.capturePointer());
    }
    document.exitPointerLock?.();
    this.refresh();
  }

  private async capturePointer(): Promise<void> {
    try {
      await this.canvas.requestPointerLock();
    } catch {
      // Browsers may refuse after Escape. A click on the picture then captures it.
    }
  }

  private refresh(): void {
    const { node, page, contents, isSure } = this;
    if (!page || !contents) return;
    const before = node.querySelector("#phone-page");
    const isSamePage = before?.className === page;
    const focused = isSamePage && node.querySelector("#phone-page :focus")?.getAttribute("name");
    const scrolled = isSamePage ? before.scrollTop : 0;
    refill(node, [page, contents, isSure], () => screenOf(page, contents, this.actions, isSure));
    const body = node.querySelector("#phone-page");
    if (!body || body === before) return;
    body.scrollTop = page === "messages" ? body.scrollHeight : scrolled;
    if (document.activeElement instanceof HTMLInputElement) return;
    const choices = [`[name="${focused}"]`, "#phone-page button", "[name=close]"];
    const found = choices.map((it) => node.querySelector<HTMLElement>(it));
    found.find(Boolean)?.focus({ preventScroll: true });
  }
}
