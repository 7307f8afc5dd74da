import type { Client, Entity } from "@tickhost/sdk";
import { GAMES } from "./games";
import { Devices } from "./input/devices";
import type { Options } from "./options";
import { exposeProbe } from "./probe";
import type { Stage } from "./render/stage";
import { addBanners } from "./ui/banners";
import { byId } from "./ui/dom";
import { addHelp } from "./ui/help";
import { NetworkPanel } from "./ui/network-panel";
import { showGame, showLoading } from "./ui/screens";

export interface PlaySettings {
  options: Options;
  /** Whether the server takes debug commands. */
  debug: boolean;
  openMenu(): void;
}

/** Draws a connection's game and sends it input, from the greeting to the close. */
export function play(client: Client, stage: Stage, settings: PlaySettings): void {
  const { options, debug, openMenu } = settings;
  const stop = new AbortController();
  const { signal } = stop;
  const overlay = byId("overlay");
  const drawn = { frames: 0, entities: new Map() as ReadonlyMap<number, Entity> };
  exposeProbe(client, drawn);
  client.setLink(options.link);
  addBanners(overlay, client);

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
    if (!game) return client.close(`This page cannot draw the game "${name}".`);
    client.on("welcome", (welcome) => {
      const devices = new Devices(stage.canvas, signal);
      const view = game.start({ client, welcome, stage, devices, overlay });
      const toggleHelp = addHelp(overlay, game.help, openMenu);
      const network = new NetworkPanel(overlay, client, { link: options.link, debug }, signal);
      devices.onPress((code) => {
        if (code === "KeyH" || code === "PadStart") toggleHelp();
        if (code === "KeyN" || code === "PadBack") network.toggle();
      });
      stage.animate((dtS) => {
        drawn.entities = client.draw();
        view.frame(drawn.entities, dtS);
        if (drawn.frames++ === 0 && !signal.aborted) showGame(state);
      }, signal);
    });
  });

  client.on("closed", () => stop.abort());
  addEventListener("pagehide", () => client.close(), { signal });
}
