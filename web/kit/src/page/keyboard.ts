import { takesTyping } from "../ui/dom";

/** Keys with which a browser would scroll, or move a slider. */
const SCROLLING_KEY = /^(Arrow|Space$)/;

/**
 * Tracks the keys that are down, by their place on the keyboard. `changed` gets the code of a key
 * that went down, or nothing after a release.
 */
export function watchKeys(
  target: EventTarget,
  signal: AbortSignal,
  changed: (pressed?: string) => void,
): ReadonlySet<string> {
  const down = new Set<string>();
  const listen = (type: string, listener: (event: KeyboardEvent) => void) =>
    target.addEventListener(type, listener as EventListener, { signal });
  const releaseAll = () => {
    down.clear();
    changed();
  };

  listen("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (SCROLLING_KEY.test(event.code)) {
      if ((event.target as Element).tagName === "INPUT") return;
      event.preventDefault();
    }
    const wasDown = down.has(event.code);
    down.add(event.code);
    if (!wasDown) changed(event.repeat ? undefined : event.code);
  });
  listen("keyup", (event) => {
    // macOS reports no release of a key while Command is down.
    if (event.code.startsWith("Meta")) releaseAll();
    else if (down.delete(event.code)) changed();
  });
  // A key that is held as the player starts to type must not walk on.
  listen("focusin", (event) => takesTyping(event.target) && releaseAll());
  listen("blur", releaseAll);
  return down;
}
