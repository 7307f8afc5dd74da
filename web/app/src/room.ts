import { Client, LiveSource } from "@tickhost/sdk";
import { Session } from "tickhost-wasm";
import { type Comeback, comebackAfter, RETRY_MS } from "./comeback";
import { GAMES } from "./games";
import type { GameView } from "./games/game";
import type { Menu } from "./menu/menu";
import type { Services } from "./menu/services";
import type { Options } from "./options";
import { DEFAULT_ROOM } from "./places";
import { play } from "./play";
import { type Drawn, exposeProbe } from "./probe";
import { detailsOf } from "./room-details";
import type { Theatre } from "./theatre";
import { addBanners } from "./ui/banners";
import { NetworkPanel } from "./ui/network-panel";
import { showClosed, showGame, showLoading } from "./ui/screens";
import { spectate } from "./watch/spectate";

/** The parts of the page that a stay in a room needs. */
interface Page {
  theatre: Theatre;
  services: Services;
  options: Options;
  menu: Menu;
}

/** Joins a room as a player or as a spectator, and shows it from the greeting to the close. */
export function enterRoom(page: Page, comeback?: Comeback): void {
  const { theatre, services, options, menu } = page;
  const showing = theatre.open();
  if (!showing) return;
  const { lobby, catalogue, account } = services;
  const { place, lane, link } = options;
  const { overlay } = showing;
  const spectating = place.spectate ?? false;
  const stop = new AbortController();
  const { signal } = stop;

  showLoading(comeback ? "Reloading…" : "Joining…");
  const url = lobby.roomUrl(place.room, place.token);
  const client = new Client({ url, Session, token: account.token, lane, spectate: spectating });
  const drawn: Drawn = { frames: 0, entities: new Map() };
  exposeProbe(drawn, client, client);
  client.setLink(link);
  addBanners(overlay, client);

  let view: GameView | undefined;
  let state: "playing" | "reconnecting" = "playing";
  const enter = (next: typeof state) => {
    state = next;
    if (drawn.frames > 0) showGame(state);
  };
  client.on("reconnecting", () => enter("reconnecting"));
  client.on("resumed", () => enter("playing"));
  client.on("need_level", () => drawn.frames === 0 && showLoading("Fetching the level…"));

  client.on("greeted", ({ game: name }) => {
    const game = GAMES.get(name);
    if (!game && !spectating) return client.close(`This page cannot draw the game "${name}".`);
    client.on("welcome", (welcome) => {
      menu.showSeat({ place, name: welcome.name });
      const source = new LiveSource(client, name, welcome);
      const inRoom = { ...showing, signal };
      const room = detailsOf(services, comeback?.keepsake);
      const act =
        game && !spectating
          ? play(inRoom, source, game, room)
          : spectate(inRoom, source, place.seat, room);
      const { devices, frame } = act;
      view = act.view;
      const debug = catalogue.debug_commands && !spectating;
      const network = new NetworkPanel(
        overlay,
        client,
        { link, debug, mode: welcome.mode },
        signal,
      );
      devices.onPress((code) => (code === "KeyN" || code === "PadBack") && network.toggle());
      showing.stage.animate((dtS) => {
        drawn.entities = frame(dtS);
        if (drawn.frames++ === 0 && !signal.aborted) showGame(state);
      }, signal);
    });
  });

  client.on("closed", (closed) => {
    stop.abort();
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
  addEventListener("pagehide", () => client.close(), { signal });
  showing.signal.addEventListener("abort", () => client.close());
}
