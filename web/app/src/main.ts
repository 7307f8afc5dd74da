import { roomSecret } from "@tickhost/kit/ui";
import {
  Account,
  Archive,
  type BundledGame,
  homeServer,
  isSignInFragment,
  Lobby,
  LocalRecording,
} from "@tickhost/sdk";
import init, { Host, RecordingFile, simVersion } from "tickhost-wasm";
import { GAMES } from "./games";
import { Menu } from "./menu/menu";
import { type Basics, hasServer, type Services } from "./menu/services";
import { goTo, reload, signOut } from "./navigation";
import { enterOffline } from "./offline/enter";
import { parseOptions } from "./options";
import { addressOf } from "./places";
import { enterRoom } from "./room";
import { takeStart } from "./start";
import { Theatre } from "./theatre";
import { watchLevelFile } from "./ui/dev-error";
import { byId } from "./ui/dom";
import { watchDrops } from "./ui/file-drop";
import { showFailure, showLobby, showNoServer, showUnplayable } from "./ui/screens";
import { review } from "./viewer/review";

async function main(): Promise<void> {
  const account = new Account();
  takeStart();
  const options = parseOptions(location.search);
  const { place } = options;
  byId("rejoin").addEventListener("click", () => reload(account));
  byId("be-guest").addEventListener("click", () => signOut(account));
  byId("watch-instead").addEventListener("click", () =>
    goTo({ ...place, spectate: true }, account),
  );
  // Neither a sign-in that changes only the fragment nor Back into a kept page loads it again.
  addEventListener("hashchange", () => isSignInFragment(location.hash) && location.reload());
  addEventListener("pageshow", ({ persisted }) => persisted && reload(account));

  const lobby = new Lobby(homeServer());
  // An offline game asks for no server, and the page's files may have come from a host that is none.
  const asking = place.offline === undefined ? lobby.games().catch(() => undefined) : undefined;
  const [catalogue] = await Promise.all([asking, init()]);
  const bundled = (JSON.parse(Host.games()) as BundledGame[]).filter(({ name }) => GAMES.has(name));
  const basics: Basics = { account, place, bundled, openFile };
  const services: Basics | Services = catalogue
    ? { ...basics, lobby, catalogue, simVersion }
    : basics;
  const menu = new Menu(services);
  const theatre = new Theatre(options.quality, () => menu.open());
  byId("screen-menu").addEventListener("click", () => menu.open());
  watchDrops(openFile);
  if (catalogue?.dev && place.replay === undefined) watchLevelFile(lobby);

  function openFile(file: File): void {
    menu.close();
    // A file has no address. A reload leads to the list, and Back to where the page was.
    services.place = { room: place.room, token: place.token, replays: true };
    const address = addressOf(services.place, location.href);
    if (address !== location.href) history.pushState(null, "", address);
    addEventListener("popstate", () => reload(account));
    const showing = theatre.open();
    if (!showing) return;
    const recording = new LocalRecording(file, RecordingFile);
    showing.signal.addEventListener("abort", () => recording.close());
    review(showing, recording).catch((error) => showing.signal.aborted || showUnplayable(error));
  }

  if (place.offline !== undefined) return enterOffline(theatre, services, options);
  const { room, token, replay, run } = place;
  const admitted = catalogue?.join === "open" || token !== undefined;
  const somewhere = (replay ?? room ?? run) !== undefined || (catalogue?.default_room && admitted);
  if (account.failed || place.replays || place.menu || !somewhere) {
    showLobby();
    return menu.open();
  }

  if (!hasServer(services)) return showNoServer();
  if (replay === undefined) return enterRoom({ theatre, services, options, menu });
  const showing = theatre.open();
  if (!showing) return;
  const archive = new Archive(homeServer(), { room, token, secret: roomSecret() });
  await review(showing, archive.open(replay), { archive, place }).catch(
    (error) => showing.signal.aborted || showUnplayable(error, "Try again"),
  );
}

main().catch(showFailure);
