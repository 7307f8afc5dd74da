import { MathUtils } from "three";

const RADIANS_PER_PIXEL = 0.003;
/** A press that travels farther is a drag, and does not capture the mouse. */
const CLICK_TRAVEL_PX = 4;

/** How the player has asked the camera to move. */
export interface Look {
  /** Radians. */
  right: number;
  up: number;
  /** Wheel notches, positive away from the subject. */
  zoom: number;
}

/** Takes a click, in pixels from the window's top left corner. */
export type Clicked = (x: number, y: number) => void;

/**
 * Adds drags, captured mouse movement and the wheel to `look`. A click captures the mouse, unless
 * there is a `clicked` to take it.
 */
export function watchMouse(
  canvas: HTMLElement,
  signal: AbortSignal,
  look: Look,
  clicked?: Clicked,
): void {
  let travelPx = 0;
  const captured = () => document.pointerLockElement === canvas;
  const listen = <T extends keyof HTMLElementEventMap>(
    type: T,
    listener: (event: HTMLElementEventMap[T]) => void,
  ) => canvas.addEventListener(type, listener, { signal, passive: false });

  listen("pointerdown", (event) => {
    travelPx = 0;
    if (!captured()) canvas.setPointerCapture(event.pointerId);
  });
  listen("pointermove", (event) => {
    if (!captured() && event.buttons === 0) return;
    travelPx += Math.hypot(event.movementX, event.movementY);
    look.right += event.movementX * RADIANS_PER_PIXEL;
    look.up -= event.movementY * RADIANS_PER_PIXEL;
  });
  listen("click", async ({ clientX, clientY }) => {
    if (captured() || travelPx > CLICK_TRAVEL_PX) return;
    if (clicked) return clicked(clientX, clientY);
    try {
      await canvas.requestPointerLock();
    } catch {
      // Browsers refuse just after Escape, and in some frames. Dragging still works.
    }
  });
  listen("wheel", (event) => {
    event.preventDefault();
    const perNotch = event.deltaMode === event.DOM_DELTA_PIXEL ? 100 : 3;
    look.zoom += MathUtils.clamp(event.deltaY / perNotch, -2, 2);
  });
  listen("contextmenu", (event) => event.preventDefault());
  signal.addEventListener("abort", () => captured() && document.exitPointerLock());
}
