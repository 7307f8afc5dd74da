import { Client, offlineOptions, type World } from "@tickhost/sdk";
import { Session } from "tickhost-wasm";
import type { Basics } from "../menu/services";
import type { Options } from "../options";
import { addressOf } from "../places";
import { stay } from "../stay";
import type { Theatre } from "../theatre";
import { showBadAddress, showLoading, showStopped } from "../ui/screens";
import { placeOfWorld, worldAt } from "./worlds";

const ALONE = {
  code: undefined,
  invitation: undefined,
  findRecording: undefined,
  keepsake: undefined,
};

/** Hosts the game that the address names in a worker, and plays it. */
export function enterOffline(theatre: Theatre, { bundled }: Basics, options: Options): void {
  let world: World;
  try {
    world = worldAt(options.place, bundled);
  } catch (error) {
    return showBadAddress(error);
  }
  // A reload gives the same world, even if the seed was left to chance.
  history.replaceState(history.state, "", addressOf(placeOfWorld(world), location.href));
  const showing = theatre.open();
  if (!showing) return;

  showLoading("Building the world…");
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const client = new Client({ ...offlineOptions(worker, world), Session });
  stay(showing, client, {
    room: ALONE,
    link: options.link,
    lanes: false,
    social: false,
    debug: false,
  });
  client.on("closed", showStopped);
}
