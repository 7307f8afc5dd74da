import { messageOf, type RoomListing } from "@tickhost/sdk";
import { GAMES } from "../games";
import { goTo } from "../navigation";
import { button, element } from "../ui/dom";
import { sentence } from "../ui/endings";
import type { Services } from "./services";

const REFRESH_MS = 3000;

/** The public rooms, each with buttons to join it and to watch it. */
export class RoomList {
  private readonly list = element("ul", { id: "rooms" });
  private readonly status = element("p", {}, "Looking…");
  readonly section = element("section", {}, element("h2", {}, "Rooms"), this.list, this.status);
  /** The id of the room that the player is in. Joining it again would cost them their seat. */
  current: string | undefined;
  private watching = new AbortController();
  private shown = "";

  constructor(private readonly services: Services) {}

  /** Keeps the list fresh until {@link stop}. */
  watch(): void {
    this.stop();
    this.watching = new AbortController();
    void this.refresh(this.watching.signal);
  }

  stop(): void {
    this.watching.abort();
  }

  private async refresh(signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    try {
      const rooms = await this.services.lobby.rooms();
      this.show(rooms, "No public room is open. Play opens one.");
    } catch (error) {
      this.show([], sentence(messageOf(error)));
    }
    setTimeout(() => this.refresh(signal), REFRESH_MS);
  }

  private show(all: RoomListing[], ifEmpty: string): void {
    const rooms = all.filter(({ game }) => GAMES.has(game));
    this.status.textContent = rooms.length === 0 ? ifEmpty : "";
    // Rows that are made again lose the focus, and a click that has begun.
    const json = JSON.stringify([rooms, this.current]);
    if (json !== this.shown) this.list.replaceChildren(...rooms.map((room) => this.row(room)));
    this.shown = json;
  }

  private row({ id, game, level, players, seats, spectators }: RoomListing): HTMLElement {
    const obstacle = id === this.current ? "Here" : players >= seats ? "Full" : undefined;
    const { account, catalogue } = this.services;
    const join = () => goTo({ room: id }, account);
    const watch = () => goTo({ room: id, spectate: true }, account);
    const audience = spectators > 0 ? `${spectators} watching · ` : "";
    return element(
      "li",
      {},
      element(
        "div",
        {},
        element("b", {}, level),
        element("small", {}, `${audience}${game} · ${id}`),
      ),
      element("span", {}, `${players} / ${seats}`),
      button({ disabled: obstacle !== undefined }, obstacle ?? "Join", join),
      button({ className: "watch", hidden: !catalogue.spectators }, "Watch", watch),
    );
  }
}
