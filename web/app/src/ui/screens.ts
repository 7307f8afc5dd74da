import { CloseCode, type Closed, messageOf } from "@tickhost/sdk";
import { byId } from "./dom";
import { type Ending, endingOf, offlineEndingOf, sentence, type Visitor } from "./endings";

type State = "loading" | "lobby" | "closed" | "failed" | "no-webgl";

function show(state: State, ending: Ending, code = ""): void {
  const { title, text, retry, offerGuest, offerWatch } = ending;
  document.body.dataset.state = state;
  byId("screen-title").textContent = title;
  byId("screen-text").textContent = text;
  byId("screen-code").textContent = code;
  byId("rejoin").textContent = retry ?? "";
  byId("rejoin").hidden = !retry;
  byId("be-guest").hidden = !offerGuest;
  byId("watch-instead").hidden = !offerWatch;
  byId("screen-menu").hidden = state !== "closed" && state !== "lobby";
}

export function showLoading(text: string): void {
  show("loading", { title: "tickhost", text });
}

/** The backdrop of the menu, with no room behind it. */
export function showLobby(): void {
  show("lobby", { title: "tickhost", text: "" });
}

/** While reconnecting, the scene and the HUD stay. Once a run is over, its result does. */
export function showGame(state: "playing" | "reconnecting" | "over"): void {
  document.body.dataset.state = state;
}

export function showClosed(closed: Closed, visitor: Visitor): void {
  const code = closed.code === CloseCode.clientFault ? "" : `Code ${closed.code}`;
  show("closed", endingOf(closed, visitor), code);
}

export function showStopped(closed: Closed): void {
  show("closed", offlineEndingOf(closed));
}

/** For an offline address that names no world of this page. */
export function showBadAddress(error: unknown): void {
  show("closed", { title: "This address cannot be played", text: messageOf(error) });
}

/** For the address of a room or of a server's recording. */
export function showNoServer(): void {
  const text = "This address needs a tickhost server, and none answers. The menu has offline play.";
  show("closed", { title: "No server", text, retry: "Try again" });
}

export function showFailure(error: unknown): void {
  const text = messageOf(error);
  show("failed", { title: "The game could not start", text, retry: "Try again" });
}

/** A file from disk would not be there after a reload, so it has no `retry`. */
export function showUnplayable(error: unknown, retry?: string): void {
  show("closed", {
    title: "This recording cannot be played",
    text: sentence(messageOf(error)),
    retry,
  });
}

export function showNoWebGl(): void {
  show("no-webgl", {
    title: "This page needs WebGL 2",
    text: "Turn on hardware acceleration in your browser's settings, or try another browser.",
  });
}
