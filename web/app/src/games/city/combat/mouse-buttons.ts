const CODES: Record<number, string> = { 0: "MouseLeft", 2: "MouseRight" };

/**
 * Tracks the mouse's buttons over the picture. The left counts only once the pointer is captured,
 * since until then it captures it or drags the view. `changed` gets the code of one that went down.
 */
export function watchButtons(
  canvas: HTMLElement,
  signal: AbortSignal,
  changed: (pressed?: string) => void,
): ReadonlySet<string> {
  const down = new Set<string>();
  const releaseAll = () => {
    down.clear();
    changed();
  };
  // Pointer events do not report a second button.
  const press = ({ button }: MouseEvent) => {
    const code = CODES[button];
    if (!code || (button === 0 && document.pointerLockElement !== canvas)) return;
    down.add(code);
    changed(code);
  };
  const release = ({ button }: MouseEvent) => down.delete(CODES[button] ?? "") && changed();
  canvas.addEventListener("mousedown", press, { signal });
  addEventListener("mouseup", release, { signal });
  addEventListener("blur", releaseAll, { signal });
  document.addEventListener("pointerlockchange", releaseAll, { signal });
  return down;
}
