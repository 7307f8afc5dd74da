import { Client, socketUrl } from "@tickhost/sdk";
import init, { Session } from "tickhost-wasm";
import { parseOptions } from "./options";
import { play } from "./play";
import { Stage } from "./render/stage";
import { byId } from "./ui/dom";
import { showFailure, showLoading, showNoWebGl } from "./ui/screens";

async function main(): Promise<void> {
  const options = parseOptions(location.search);
  const stage = Stage.open(byId<HTMLCanvasElement>("view"), options.quality);
  if (!stage) return showNoWebGl();
  await init();
  showLoading("Joining…");
  play(new Client({ url: socketUrl("ws", location.href), Session }), stage, options);
}

main().catch(showFailure);
