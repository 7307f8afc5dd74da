const keys = new WeakMap<Element, string>();

/** Makes an element's children again, if what they are made from has changed. */
export function refill(parent: Element, from: unknown, make: () => (Node | string)[]): void {
  const key = JSON.stringify(from);
  if (keys.get(parent) === key) return;
  keys.set(parent, key);
  parent.replaceChildren(...make());
}

/** Sets `--share`, from 0 to 1, coarsely enough that most frames change nothing. */
export function setShare({ style }: HTMLElement, share: number): void {
  const text = share.toFixed(3);
  if (style.getPropertyValue("--share") !== text) style.setProperty("--share", text);
}

/** Sets `--tint`. */
export function tinted<T extends HTMLElement>(target: T, color: string): T {
  target.style.setProperty("--tint", color);
  return target;
}

/** Sets the properties that differ, so that a call in every frame restyles nothing. */
export function update<T extends HTMLElement>(target: T, properties: Partial<T>): void {
  for (const name in properties) {
    if (target[name] !== properties[name]) Object.assign(target, { [name]: properties[name] });
  }
}
