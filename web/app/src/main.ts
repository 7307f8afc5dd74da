import { Account, Archive, isSignInFragment, Lobby, LocalRecording } from "@tickhost/sdk";
import init, { RecordingFile, simVersion } from "tickhost-wasm";
import { Menu } from "./menu/menu";
import { goTo, reload, signOut } from "./navigation";
import { parseOptions } from "./options";
import { addressOf } from "./places";
import { enterRoom } from "./room";
import { roomSecret } from "./secret";
import { Theatre } from "./theatre";
import { watchLevelFile } from "./ui/dev-error";
import { byId } from "./ui/dom";
import { watchDrops } from "./ui/file-drop";
import { showFailure, showLobby, showUnplayable } from "./ui/screens";
import { review } from "./viewer/review";

async function main(): Promise<void> {
  const account = new Account();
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

  const lobby = new Lobby(location.href);
  const [catalogue] = await Promise.all([lobby.games(), init()]);
  const services = { lobby, catalogue, account, place, simVersion, openFile };
  const menu = new Menu(services);
  const theatre = new Theatre(options.quality, () => menu.open());
  byId("screen-menu").addEventListener("click", () => menu.open());
  watchDrops(openFile);
  if (catalogue.dev && place.replay === undefined) watchLevelFile(lobby);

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

  const { room, token, replay } = place;
  const admitted = catalogue.join === "open" || token !== undefined;
  const somewhere = (replay ?? room) !== undefined || (catalogue.default_room && admitted);
  if (account.failed || place.replays || !somewhere) {
    showLobby();
    return menu.open();
  }

  if (replay === undefined) return enterRoom({ theatre, services, options, menu });
  const showing = theatre.open();
  if (!showing) return;
  const archive = new Archive(location.href, { room, token, secret: roomSecret() });
  await review(showing, archive.open(replay), { archive, place }).catch(
    (error) => showing.signal.aborted || showUnplayable(error, "Try again"),
  );
}

main().catch(showFailure);
