import { button, element, takesTyping } from "../ui/dom";
import "./watch.css";

/** Makes a panel's controls hand the keyboard back to the shortcuts once they have been used. */
export function shareKeyboard(panel: HTMLElement): void {
  panel.addEventListener("keydown", (event) => {
    if (takesTyping(event.target)) event.stopPropagation();
  });
  let pointing = false;
  panel.addEventListener("keydown", () => (pointing = false));
  panel.addEventListener("pointerdown", () => (pointing = true));
  panel.addEventListener("click", ({ target }) => {
    if (pointing && target instanceof Element) target.closest<HTMLElement>("button, a")?.blur();
  });
  panel.addEventListener("change", ({ target }) => {
    if (pointing && target instanceof HTMLElement) target.blur();
  });
}

/** A row of tools at the top right, and the panels that its buttons open, one at a time. */
export class Sidebar {
  private readonly badge = element("b", { id: "badge" });
  private readonly tools = element("div", { id: "tools", className: "panel" }, this.badge);
  private readonly column = element("div", { id: "sidebar" }, this.tools);
  private readonly tabs = new Map<HTMLElement, HTMLElement>();

  constructor(overlay: HTMLElement, badge: string, ...tools: HTMLElement[]) {
    this.badge.textContent = badge;
    this.tools.append(...tools);
    shareKeyboard(this.column);
    overlay.append(this.column);
  }

  add(label: string, panel: HTMLElement): void {
    const tab = button({ id: `${panel.id}-tab`, ariaPressed: "false" }, label, () =>
      this.toggle(panel),
    );
    this.tabs.set(panel, this.tools.appendChild(tab));
    this.column.appendChild(panel).hidden = true;
  }

  show(wanted: HTMLElement | undefined): void {
    for (const [panel, tab] of this.tabs) {
      panel.hidden = panel !== wanted;
      tab.ariaPressed = `${panel === wanted}`;
    }
  }

  toggle(panel: HTMLElement): void {
    this.show(panel.hidden ? panel : undefined);
  }
}
