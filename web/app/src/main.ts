import { Account, Client, isSignInFragment, Lobby } from "@tickhost/sdk";
import init, { Session, simVersion } from "tickhost-wasm";
import { Menu } from "./menu/menu";
import { reload, signOut } from "./navigation";
import { parseOptions } from "./options";
import { play } from "./play";
import { Stage } from "./render/stage";
import { byId } from "./ui/dom";
import { showClosed, showFailure, showLoading, showLobby, showNoWebGl } from "./ui/screens";

async function main(): Promise<void> {
  const account = new Account();
  const options = parseOptions(location.search);
  byId("rejoin").addEventListener("click", () => reload(account));
  byId("be-guest").addEventListener("click", () => signOut(account));
  // Neither a sign-in that changes only the fragment nor Back into a kept page loads it again.
  addEventListener("hashchange", () => isSignInFragment(location.hash) && location.reload());
  addEventListener("pageshow", ({ persisted }) => persisted && reload(account));

  const lobby = new Lobby(location.href);
  const [catalogue] = await Promise.all([lobby.games(), init()]);
  const menu = new Menu({ lobby, catalogue, account, simVersion });
  byId("screen-menu").addEventListener("click", () => menu.open());

  const { room, token } = options.place;
  const admitted = catalogue.join === "open" || token !== undefined;
  if (account.failed || (room === undefined && !(catalogue.default_room && admitted))) {
    showLobby();
    return menu.open();
  }

  const stage = Stage.open(byId<HTMLCanvasElement>("view"), options.quality);
  if (!stage) return showNoWebGl();
  showLoading("Joining…");
  const url = lobby.roomUrl(room, token);
  const client = new Client({ url, Session, token: account.token, lane: options.lane });
  client.on("welcome", ({ name }) => menu.showSeat({ place: options.place, name }));
  client.on("closed", (closed) => {
    menu.showSeat(undefined);
    showClosed(closed, account.token !== undefined);
  });
  play(client, stage, { options, debug: catalogue.debug_commands, openMenu: () => menu.open() });
}

main().catch(showFailure);
