import { formatRoomCode } from "@tickhost/sdk";
import { signOut } from "../navigation";
import { DEFAULT_ROOM, invitationTo, type Place } from "../places";
import { button, element, takesTyping } from "../ui/dom";
import { codeForm } from "./code-form";
import { Invitation } from "./invitation";
import { playForm } from "./play-form";
import { RecordingList } from "./recording-list";
import { RoomList } from "./room-list";
import type { Services } from "./services";
import "./menu.css";
import "./recordings.css";

/** Where the player is, and under what name. */
interface Seat {
  place: Place;
  name: string;
}

const TOKENS_ONLY = "This server takes invited players only. Open the link that you were given.";

/** The dialog that leads to other rooms and to recordings. The game goes on behind it. M toggles it. */
export class Menu {
  private readonly dialog = element("dialog", { id: "menu", ariaLabel: "Menu" });
  private readonly invitation = new Invitation();
  private readonly identity = element("span", { id: "identity" });
  private readonly rooms: RoomList | undefined;
  private readonly recordings: RecordingList;
  private readonly front = element("div");
  private readonly turn = button({ id: "menu-turn" }, "", () =>
    this.open(this.front.hidden ? "rooms" : "recordings"),
  );

  constructor(private readonly services: Services) {
    const { catalogue, account } = services;
    const close = button({ id: "menu-close", autofocus: true }, "Close", () => this.dialog.close());
    const leave = button({ id: "sign-out" }, "Sign out", () => signOut(account));
    leave.hidden = account.token === undefined;
    this.rooms = catalogue.join === "open" ? new RoomList(services) : undefined;
    this.recordings = new RecordingList(services);
    this.front.append(
      this.invitation.section,
      ...(this.rooms
        ? [playForm(services), codeForm(services), this.rooms.section]
        : [element("section", {}, TOKENS_ONLY)]),
    );
    this.dialog.append(
      element("header", {}, element("h1", {}, "tickhost"), this.turn, close),
      this.front,
      this.recordings.page,
      element("footer", {}, this.identity, leave),
    );
    this.showSeat(undefined);
    document.body.append(this.dialog);
    this.dialog.addEventListener("close", () => {
      if (!this.dialog.open) this.rooms?.stop();
    });
    addEventListener("keydown", (event) => this.takeKey(event), { capture: true });
  }

  /** Opens at the list of recordings if the page is at one. */
  open(page: "rooms" | "recordings" = this.home()): void {
    if (document.pointerLockElement) document.exitPointerLock();
    this.front.hidden = page !== "rooms";
    this.recordings.page.hidden = page === "rooms";
    this.turn.textContent = page === "rooms" ? "Recordings" : "Rooms";
    this.dialog.dataset.page = page;
    if (!this.dialog.open) this.dialog.showModal();
    if (page === "rooms") return this.rooms?.watch();
    this.rooms?.stop();
    this.recordings.refresh();
  }

  close(): void {
    this.dialog.close();
  }

  /** Says where the player is, or that they are in no room. */
  showSeat(seat: Seat | undefined): void {
    const { catalogue, account } = this.services;
    const playing = seat?.place.spectate ? undefined : seat;
    if (this.rooms) this.rooms.current = playing && (playing.place.room ?? DEFAULT_ROOM);
    const invitable = seat && catalogue.join === "open";
    this.invitation.show(
      invitable ? invitationTo(seat.place, location.href) : undefined,
      formatRoomCode(seat?.place.room),
    );
    this.identity.className = account.failed ? "problem" : "";
    if (account.failed) this.identity.textContent = "Signing in failed, so you would be a guest.";
    else if (account.token)
      this.identity.textContent = `Signed in${playing ? ` as ${playing.name}` : ""}`;
    else this.identity.textContent = playing ? `Playing as ${playing.name}` : "Not signed in";
  }

  private home(): "rooms" | "recordings" {
    const { replay, replays } = this.services.place;
    return replay !== undefined || replays ? "recordings" : "rooms";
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
