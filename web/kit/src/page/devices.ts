import { findGamepad, type Pad, readPad } from "./gamepad";
import { watchKeys } from "./keyboard";
import { type Clicked, type Look, watchMouse } from "./mouse";

/** Gamepads have no events. A timer catches taps that fall between slow frames. */
const PAD_POLL_MS = 8;
const STICK_RADIANS_PER_S = 2.8;

/** What the player is holding. */
export interface Held {
  readonly keys: ReadonlySet<string>;
  readonly pad: Pad;
}

/** The keyboard, mouse and gamepad, until `signal` aborts. It knows nothing of any game. */
export class Devices implements Held {
  readonly keys: ReadonlySet<string>;
  pad = readPad();
  /** Whether the last press came from a gamepad, for prompts. */
  usingPad = false;
  private readonly look: Look = { right: 0, up: 0, zoom: 0 };
  private readonly changeListeners: (() => void)[] = [];
  private readonly pressListeners: ((code: string) => void)[] = [];

  constructor(canvas: HTMLElement, signal: AbortSignal, clicked?: Clicked) {
    this.keys = watchKeys(window, signal, (pressed) => this.changed(pressed ? [pressed] : []));
    watchMouse(canvas, signal, this.look, clicked);
    const timer = setInterval(() => this.pollPad(), PAD_POLL_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** Calls back when what is held may have changed, before any press that came with it. */
  onChange(listener: () => void): void {
    this.changeListeners.push(listener);
  }

  /** Calls back once for each press, with a key code or a `Pad…` code. */
  onPress(listener: (code: string) => void): void {
    this.pressListeners.push(listener);
  }

  /** The camera movement asked for since the last call. */
  takeLook(dtS: number): Look {
    const look = { ...this.look };
    this.look.right = this.look.up = this.look.zoom = 0;
    look.right += this.pad.look.right * STICK_RADIANS_PER_S * dtS;
    look.up += this.pad.look.up * STICK_RADIANS_PER_S * dtS * 0.6;
    return look;
  }

  private pollPad(): void {
    const before = this.pad.buttons;
    this.pad = readPad(document.hasFocus() ? findGamepad() : undefined);
    this.changed(this.pad.buttons.filter((code) => !before.includes(code)));
  }

  private changed(pressed: string[]): void {
    for (const listener of this.changeListeners) listener();
    for (const code of pressed) {
      this.usingPad = code.startsWith("Pad");
      for (const listener of this.pressListeners) listener(code);
    }
  }
}
