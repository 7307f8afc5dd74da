import type { Client, Entity } from "@tickhost/sdk";
import { GAMES } from "./games";
import { Devices } from "./input/devices";
import type { Options } from "./options";
import { exposeProbe } from "./probe";
import type { Stage } from "./render/stage";
import { byId } from "./ui/dom";
import { addHelp } from "./ui/help";
import { NetworkPanel } from "./ui/network-panel";
import { showClosed, showGame } from "./ui/screens";

/** Draws a connection's game and sends it input, from the greeting to the close. */
export function play(client: Client, stage: Stage, options: Options): void {
  const stop = new AbortController();
  const { signal } = stop;
  const overlay = byId("overlay");
  const drawn = { frames: 0, entities: new Map() as ReadonlyMap<number, Entity> };
  exposeProbe(client, drawn);
  client.setLink(options.link);

  client.on("greeted", ({ game: name }) => {
    const game = GAMES.get(name);
    if (!game) return client.close(`This page cannot draw the game "${name}".`);
    client.on("welcome", (welcome) => {
      const devices = new Devices(stage.canvas, signal);
      const view = game.start({ client, welcome, stage, devices, overlay });
      const toggleHelp = addHelp(overlay, game.help);
      const network = new NetworkPanel(overlay, client, options.link, signal);
      devices.onPress((code) => {
        if (code === "KeyH" || code === "PadStart") toggleHelp();
        if (code === "KeyN" || code === "PadBack") network.toggle();
      });
      stage.animate((dtS) => {
        drawn.entities = client.draw();
        view.frame(drawn.entities, dtS);
        if (drawn.frames++ === 0 && !signal.aborted) showGame();
      }, signal);
    });
  });

  client.on("closed", (closed) => {
    stop.abort();
    showClosed(closed);
  });
  addEventListener("pagehide", () => client.close(), { signal });
}
