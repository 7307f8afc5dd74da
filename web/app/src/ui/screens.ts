import { CloseCode, type Closed } from "@tickhost/sdk";
import { byId } from "./dom";
import { type Ending, endingOf } from "./endings";

type State = "loading" | "lobby" | "closed" | "failed" | "no-webgl";

function show(state: State, { title, text, retry, offerGuest }: Ending, code = ""): void {
  document.body.dataset.state = state;
  byId("screen-title").textContent = title;
  byId("screen-text").textContent = text;
  byId("screen-code").textContent = code;
  byId("rejoin").textContent = retry ?? "";
  byId("rejoin").hidden = !retry;
  byId("be-guest").hidden = !offerGuest;
  byId("screen-menu").hidden = state !== "closed" && state !== "lobby";
}

export function showLoading(text: string): void {
  show("loading", { title: "tickhost", text });
}

/** The backdrop of the menu, with no room behind it. */
export function showLobby(): void {
  show("lobby", { title: "tickhost", text: "" });
}

/** While reconnecting, the scene and the HUD stay. */
export function showGame(state: "playing" | "reconnecting"): void {
  document.body.dataset.state = state;
}

export function showClosed(closed: Closed, signedIn: boolean): void {
  const code = closed.code === CloseCode.clientFault ? "" : `Code ${closed.code}`;
  show("closed", endingOf(closed, signedIn), code);
}

export function showFailure(error: unknown): void {
  const text = error instanceof Error ? error.message : String(error);
  show("failed", { title: "The game could not start", text, retry: "Try again" });
}

export function showNoWebGl(): void {
  show("no-webgl", {
    title: "This page needs WebGL 2",
    text: "Turn on hardware acceleration in your browser's settings, or try another browser.",
  });
}
