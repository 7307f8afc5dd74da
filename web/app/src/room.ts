import { Client } from "@tickhost/sdk";
import { Session } from "tickhost-wasm";
import { type Comeback, comebackAfter, RETRY_MS } from "./comeback";
import type { Menu } from "./menu/menu";
import type { Services } from "./menu/services";
import type { Options } from "./options";
import { DEFAULT_ROOM } from "./places";
import { detailsOf } from "./room-details";
import { stay } from "./stay";
import type { Theatre } from "./theatre";
import { showClosed, showLoading } from "./ui/screens";

/** The parts of the page that a stay in a room needs. */
interface Page {
  theatre: Theatre;
  services: Services;
  options: Options;
  menu: Menu;
}

/** Joins a server's room as a player or as a spectator. */
export function enterRoom(page: Page, comeback?: Comeback): void {
  const { theatre, services, options, menu } = page;
  const showing = theatre.open();
  if (!showing) return;
  const { lobby, catalogue, account } = services;
  const { place, lane, link } = options;
  const spectating = place.spectate ?? false;

  showLoading(comeback ? "Reloading…" : "Joining…");
  const url = lobby.roomUrl(place.room, place.token);
  const client = new Client({ url, Session, token: account.token, lane, spectate: spectating });
  client.on("welcome", ({ name }) => menu.showSeat({ place, name }));
  const shown = stay(showing, client, {
    room: detailsOf(services, comeback?.keepsake),
    watching: spectating ? { seat: place.seat } : undefined,
    link,
    lanes: true,
    debug: catalogue.debug_commands && !spectating,
  });

  client.on("closed", (closed) => {
    const { view } = shown;
    menu.showSeat(undefined);
    const reloads = Boolean(catalogue.dev) && (place.room ?? DEFAULT_ROOM) === DEFAULT_ROOM;
    const next = reloads && comebackAfter(closed.code, view, comeback, performance.now());
    if (next) {
      showLoading("Reloading…");
      setTimeout(() => showing.signal.aborted || enterRoom(page, next), view ? 0 : RETRY_MS);
      return;
    }
    const signedIn = account.token !== undefined;
    showClosed(closed, { signedIn, spectating, mayWatch: catalogue.spectators });
  });
}
