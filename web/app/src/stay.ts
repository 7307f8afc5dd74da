import { Social } from "@tickhost/kit/social";
import { type Client, type Link, LiveSource } from "@tickhost/sdk";
import { GAMES } from "./games";
import type { GameView, RoomDetails } from "./games/game";
import { play } from "./play";
import { type Drawn, exposeProbe } from "./probe";
import { RunPanel } from "./run/run-panel";
import type { Showing } from "./theatre";
import { makeBanners } from "./ui/banners";
import { NetworkPanel } from "./ui/network-panel";
import { showGame, showLoading } from "./ui/screens";
import { spectate } from "./watch/spectate";

/** How a client is shown. */
export interface Terms {
  room: RoomDetails;
  /** Set for a spectator, with the seat to follow first. */
  watching?: { seat: number | undefined } | undefined;
  link: Link;
  /** Whether the network overlay names the lane. */
  lanes: boolean;
  /** Whether there may be others to talk to. */
  social: boolean;
  /** Whether it has the server's debug commands. */
  debug: boolean;
}

/** Shows a client from its greeting to its close. From the welcome on, `view` is the level's. */
export function stay(showing: Showing, client: Client, terms: Terms): { view?: GameView } {
  const { room, watching, link, lanes, debug } = terms;
  const stop = new AbortController();
  const { signal } = stop;
  let level = new AbortController();
  signal.addEventListener("abort", () => level.abort());
  const shown: { view?: GameView } = {};
  const drawn: Drawn = { frames: 0, entities: new Map() };
  exposeProbe(drawn, client, client);
  client.setLink(link);
  const social = terms.social ? new Social(client, signal) : undefined;
  let missionName: ((id: string) => string | undefined) | undefined;
  const layers = [
    new RunPanel(client, (id) => missionName?.(id)).panel,
    ...(social ? [social.layer] : []),
    makeBanners(client),
  ];
  showing.overlay.append(...layers);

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
    if (!game && !watching) return client.close(`This page cannot draw the game "${name}".`);
    client.on("welcome", (welcome) => {
      const source = new LiveSource(client, name, welcome);
      missionName = (id) => game?.missionName?.(source.scene, id);
      const own = game?.debugControls?.((command) => client.command(command)) ?? [];
      const preset = { link, lanes, debug: debug ? own : undefined, mode: welcome.mode };
      const network = new NetworkPanel(client, preset, signal);

      // In any game, a player is the entity that has their seat and a position.
      const findPlayer = (seat: number) =>
        [...drawn.entities.values()]
          .filter((it) => "seat" in it && it.seat === seat)
          .map(({ id }) => source.locate(id))
          .find(Boolean);

      const start = (on: Showing, details: RoomDetails, seat: number | undefined): void => {
        const inLevel = { ...on, signal: level.signal };
        const { devices, view, frame } =
          game && !watching
            ? play(inLevel, source, game, details, terms.social)
            : spectate(inLevel, source, seat, details);
        shown.view = view;
        on.overlay.append(network.panel);
        devices.onPress((code) => (code === "KeyN" || code === "PadBack") && network.toggle());
        on.stage.animate((dtS) => {
          drawn.entities = frame(dtS);
          social?.draw(on.stage.camera, findPlayer);
          if (drawn.frames++ === 0 && !signal.aborted) showGame(state);
        }, level.signal);
      };

      start(showing, room, watching?.seat);
      client.on("level", () => {
        const keepsake = shown.view?.keepsake?.();
        level.abort();
        level = new AbortController();
        drawn.entities = new Map();
        const renewed = showing.renew();
        if (!renewed) return client.close("The browser has taken WebGL away.");
        renewed.overlay.append(...layers);
        start(renewed, { ...room, keepsake }, source.seat);
      });
    });
  });

  client.on("closed", () => stop.abort());
  // To quit a run is to give its seat up for good, which a reload must not do.
  const leave = () =>
    client.run || (client.resumeToken && !shown.view) ? client.suspend() : client.close();
  addEventListener("pagehide", leave, { signal });
  // Firefox cuts the socket before that, and the others would see a drop.
  if (terms.social) addEventListener("beforeunload", leave, { signal });
  showing.signal.addEventListener("abort", () => client.close());
  return shown;
}
