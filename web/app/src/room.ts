import { Client, CloseCode } from "@tickhost/sdk";
import { Session } from "tickhost-wasm";
import { type Comeback, comebackAfter, RETRY_MS } from "./comeback";
import type { Menu } from "./menu/menu";
import type { Services } from "./menu/services";
import { reload } from "./navigation";
import type { Options } from "./options";
import { DEFAULT_ROOM, roomAt } from "./places";
import { detailsOf } from "./room-details";
import { showAftermath } from "./run/aftermath";
import { keepSeat, takeKeptSeat } from "./run/kept-seat";
import { stay } from "./stay";
import type { Theatre } from "./theatre";
import { showClosed, showLoading } from "./ui/screens";

const SEAT_GONE: readonly number[] = [CloseCode.badToken, CloseCode.noSuchRoom];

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
  const { run } = place;
  const url = run ? lobby.runUrl({ ...place, run }) : lobby.roomUrl(place.room, place.token);
  const resume = spectating ? undefined : takeKeptSeat(url);
  const client = new Client({
    url,
    Session,
    token: account.token,
    resume,
    lane,
    spectate: spectating,
  });
  client.on("welcome", ({ name }) => menu.showSeat({ place, name }));
  const shown = stay(showing, client, {
    room: detailsOf(services, comeback?.keepsake),
    watching: spectating ? { seat: place.seat } : undefined,
    link,
    lanes: true,
    social: true,
    debug: catalogue.debug_commands && !spectating,
  });

  client.on("closed", (closed) => {
    const { view } = shown;
    menu.showSeat(undefined);
    const mayWait = closed.code === CloseCode.lost && (client.run ?? resume) !== undefined;
    if (mayWait) keepSeat(url, client.resumeToken);
    if (client.run?.result && !showing.signal.aborted) {
      return showAftermath(showing.openMenu, run ? () => reload(account) : undefined);
    }
    // The seat that was kept has gone, and the address may still lead to another.
    if (resume && !view && SEAT_GONE.includes(closed.code)) return enterRoom(page);
    const reloads = Boolean(catalogue.dev) && roomAt(place) === DEFAULT_ROOM;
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
