import type { Client, Entity } from "@tickhost/sdk";
import { GAMES } from "./games";
import type { GameView } from "./games/game";
import { Devices } from "./input/devices";
import type { Options } from "./options";
import { exposeProbe } from "./probe";
import type { Stage } from "./render/stage";
import { byId } from "./ui/dom";
import { addHelp } from "./ui/help";
import { NetworkPanel } from "./ui/network-panel";
import { showClosed, showGame } from "./ui/screens";

/** After a longer gap, such as a hidden tab, animations carry on rather than jump. */
const LONGEST_FRAME_S = 0.25;

/** Draws a connection's game and sends it input, from the greeting to the close. */
export function play(client: Client, stage: Stage, options: Options): void {
  const stop = new AbortController();
  const { signal } = stop;
  const overlay = byId("overlay");
  const drawn = { frames: 0, entities: new Map() as ReadonlyMap<number, Entity> };
  exposeProbe(client, drawn);
  client.setLink(options.link);

  function animate(view: GameView): void {
    let lastMs = performance.now();
    stage.renderer.setAnimationLoop(() => {
      const nowMs = performance.now();
      drawn.entities = client.draw();
      view.frame(drawn.entities, Math.min((nowMs - lastMs) / 1000, LONGEST_FRAME_S));
      lastMs = nowMs;
      stage.render();
      if (drawn.frames++ === 0 && !signal.aborted) showGame();
    });
  }

  client.on("greeted", ({ game: name }) => {
    const game = GAMES.get(name);
    if (!game) return client.close(`This page cannot draw the game "${name}".`);
    client.on("welcome", (welcome) => {
      const devices = new Devices(stage.renderer.domElement, signal);
      const view = game.start({ client, welcome, stage, devices, overlay });
      const toggleHelp = addHelp(overlay, game.help);
      const network = new NetworkPanel(overlay, client, options.link, signal);
      devices.onPress((code) => {
        if (code === "KeyH" || code === "PadStart") toggleHelp();
        if (code === "KeyN" || code === "PadBack") network.toggle();
      });
      animate(view);
    });
  });

  client.on("closed", (closed) => {
    stop.abort();
    stage.renderer.setAnimationLoop(null);
    showClosed(closed);
  });
  addEventListener("pagehide", () => client.close(), { signal });
}
