import { signOut } from "../navigation";
import { invitationTo, type Place } from "../places";
import { button, element } from "../ui/dom";
import { Invitation } from "./invitation";
import { playForm } from "./play-form";
import { RoomList } from "./room-list";
import type { Services } from "./services";
import "./menu.css";

/** Where the player is, and under what name. */
interface Seat {
  place: Place;
  name: string;
}

const DEFAULT_ROOM = "default";
const TOKENS_ONLY = "This server takes invited players only. Open the link that you were given.";

/** The dialog that leads to other rooms. The game goes on behind it. M opens and closes it. */
export class Menu {
  private readonly dialog = element("dialog", { id: "menu", ariaLabel: "Menu" });
  private readonly invitation = new Invitation();
  private readonly identity = element("span", { id: "identity" });
  private readonly rooms: RoomList | undefined;

  constructor(private readonly services: Services) {
    const { catalogue, account } = services;
    const close = button({ id: "menu-close" }, "Close", () => this.dialog.close());
    const leave = button({ id: "sign-out" }, "Sign out", () => signOut(account));
    leave.hidden = account.token === undefined;
    this.rooms = catalogue.join === "open" ? new RoomList(services) : undefined;
    this.dialog.append(
      element("header", {}, element("h1", {}, "tickhost"), close),
      this.invitation.section,
      ...(this.rooms
        ? [playForm(services), this.rooms.section]
        : [element("section", {}, TOKENS_ONLY)]),
      element("footer", {}, this.identity, leave),
    );
    this.showSeat(undefined);
    document.body.append(this.dialog);
    this.dialog.addEventListener("close", () => {
      if (!this.dialog.open) this.rooms?.stop();
    });
    addEventListener("keydown", (event) => this.takeKey(event), { capture: true });
  }

  open(): void {
    if (this.dialog.open) return;
    if (document.pointerLockElement) document.exitPointerLock();
    this.dialog.showModal();
    this.rooms?.watch();
  }

  /** Says where the player is, or that they are in no room. */
  showSeat(seat: Seat | undefined): void {
    const { catalogue, account } = this.services;
    if (this.rooms) this.rooms.current = seat && (seat.place.room ?? DEFAULT_ROOM);
    const invitable = seat && catalogue.join === "open";
    this.invitation.show(invitable ? invitationTo(seat.place, location.href) : undefined);
    this.identity.className = account.failed ? "problem" : "";
    if (account.failed) this.identity.textContent = "Signing in failed, so you would be a guest.";
    else if (account.token)
      this.identity.textContent = `Signed in${seat ? ` as ${seat.name}` : ""}`;
    else this.identity.textContent = seat ? `Playing as ${seat.name}` : "Not signed in";
  }

  private takeKey(event: KeyboardEvent): void {
    // The game gets releases, but no presses, while the menu is open.
    if (this.dialog.open) event.stopPropagation();
    const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
    const typing = event.target instanceof Element && event.target.closest("select");
    if (event.code !== "KeyM" || !plain || typing) return;
    event.preventDefault();
    if (this.dialog.open) this.dialog.close();
    else this.open();
  }
}
