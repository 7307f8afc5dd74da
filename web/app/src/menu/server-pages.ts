import { formatRoomCode, homeServer } from "@tickhost/sdk";
import { signOut } from "../navigation";
import { roomAt, invitationTo, type Place } from "../places";
import { button, element } from "../ui/dom";
import { codeForm } from "./code-form";
import { Invitation } from "./invitation";
import { offlineForm } from "./offline-form";
import { playForm } from "./play-form";
import { RecordingList } from "./recording-list";
import { RoomList } from "./room-list";
import type { Services } from "./services";

/** Where the player is, and under what name. */
export interface Seat {
  place: Place;
  name: string;
}

type Page = "rooms" | "recordings" | "offline";

const TOKENS_ONLY = "This server takes invited players only. Open the link that you were given.";

/** The menu where there is a server: its rooms, its recordings, and offline play, one at a time. */
export class ServerPages {
  private readonly invitation = new Invitation();
  private readonly identity = element("span", { id: "identity" });
  private readonly rooms: RoomList | undefined;
  private readonly recordings: RecordingList;
  private readonly offline: HTMLElement;
  private readonly front = element("div");
  private readonly toOffline = button({ id: "menu-offline" }, "Play offline", () => {
    this.show("offline");
    // The button that had the focus is hidden now.
    this.offline.querySelector("select")?.focus();
  });
  private readonly turn = button({ id: "menu-turn" }, "", () =>
    this.show(this.front.hidden ? "rooms" : "recordings"),
  );
  /** The buttons that turn to another page. */
  readonly tabs: HTMLElement[] = [this.toOffline, this.turn];
  readonly body = element("div");

  constructor(private readonly services: Services) {
    const { catalogue, account } = services;
    const leave = button({ id: "sign-out" }, "Sign out", () => signOut(account));
    leave.hidden = account.token === undefined;
    this.rooms = catalogue.join === "open" ? new RoomList(services) : undefined;
    this.recordings = new RecordingList(services);
    this.offline = offlineForm(services);
    this.front.append(
      this.invitation.section,
      ...(this.rooms
        ? [playForm(services), codeForm(services), this.rooms.section]
        : [element("section", {}, TOKENS_ONLY)]),
    );
    const footer = element("footer", {}, this.identity, leave);
    this.body.append(this.front, this.recordings.page, this.offline, footer);
    this.showSeat(undefined);
  }

  /** By default it shows the list of recordings if the page is at one, and else the rooms. */
  show(page: Page = this.home()): void {
    this.front.hidden = page !== "rooms";
    this.recordings.page.hidden = page !== "recordings";
    this.offline.hidden = page !== "offline";
    this.toOffline.hidden = page === "offline";
    this.turn.textContent = page === "rooms" ? "Recordings" : "Rooms";
    if (page === "rooms") this.rooms?.watch();
    else this.stop();
    if (page === "recordings") this.recordings.refresh();
  }

  /** Asks the server for nothing more, until a page is shown. */
  stop(): void {
    this.rooms?.stop();
  }

  showSeat(seat: Seat | undefined): void {
    const { catalogue, account } = this.services;
    const playing = seat?.place.spectate ? undefined : seat;
    if (this.rooms) this.rooms.current = playing && roomAt(playing.place);
    const invitable = seat && catalogue.join === "open";
    this.invitation.show(
      invitable ? invitationTo(seat.place, homeServer()) : undefined,
      formatRoomCode(seat?.place.room),
    );
    this.identity.className = account.failed ? "problem" : "";
    if (account.failed) this.identity.textContent = "Signing in failed, so you would be a guest.";
    else if (account.token)
      this.identity.textContent = `Signed in${playing ? ` as ${playing.name}` : ""}`;
    else this.identity.textContent = playing ? `Playing as ${playing.name}` : "Not signed in";
  }

  private home(): Page {
    const { replay, replays } = this.services.place;
    return replay !== undefined || replays ? "recordings" : "rooms";
  }
}
