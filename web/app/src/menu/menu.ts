import { button, element, takesTyping } from "../ui/dom";
import { type Seat, ServerPages } from "./server-pages";
import { serverlessPage } from "./serverless-page";
import { type Basics, hasServer } from "./services";
import "./menu.css";
import "./recordings.css";

/** The dialog that leads to other games and to recordings. The game goes on behind it. M toggles it. */
export class Menu {
  private readonly dialog = element("dialog", { id: "menu", ariaLabel: "Menu" });
  private readonly pages: ServerPages | undefined;

  constructor(services: Basics) {
    const pages = (this.pages = hasServer(services) ? new ServerPages(services) : undefined);
    const close = button({ id: "menu-close", autofocus: true }, "Close", () => this.dialog.close());
    this.dialog.append(
      element("header", {}, element("h1", {}, "tickhost"), ...(pages?.tabs ?? []), close),
      ...(pages ? [pages.body] : serverlessPage(services)),
    );
    document.body.append(this.dialog);
    this.dialog.addEventListener("close", () => {
      if (!this.dialog.open) pages?.stop();
    });
    addEventListener("keydown", (event) => this.takeKey(event), { capture: true });
  }

  open(): void {
    if (document.pointerLockElement) document.exitPointerLock();
    this.pages?.show();
    if (!this.dialog.open) this.dialog.showModal();
  }

  close(): void {
    this.dialog.close();
  }

  /** Says where the player is, or that they are in no room. */
  showSeat(seat: Seat | undefined): void {
    this.pages?.showSeat(seat);
  }

  private takeKey(event: KeyboardEvent): void {
    // The game gets releases, but no presses, while the menu is open.
    if (this.dialog.open) event.stopPropagation();
    const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
    if (event.code !== "KeyM" || !plain || takesTyping(event.target)) return;
    event.preventDefault();
    if (this.dialog.open) this.dialog.close();
    else this.open();
  }
}
