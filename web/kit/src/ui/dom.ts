/** An element of the page's own HTML. */
export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found as T;
}

/** Makes an element. A string among its children is text, never HTML. */
export function element<T extends keyof HTMLElementTagNameMap>(
  tag: T,
  properties: Partial<HTMLElementTagNameMap[T]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[T] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Makes a button that does something. */
export function button(
  properties: Partial<HTMLButtonElement>,
  label: string,
  click: () => unknown,
): HTMLButtonElement {
  const made = element("button", { type: "button", ...properties }, label);
  made.addEventListener("click", click);
  return made;
}

/** Whether a key that is pressed there is text, or a choice from a list. */
export function takesTyping(target: EventTarget | null): boolean {
  const typed = "select, input:not([readonly], [type=range], [type=file])";
  return target instanceof Element && target.matches(typed);
}

/** Sets text if it has changed, so that a call every frame costs no layout. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}
