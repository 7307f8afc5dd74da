import { CLIENT_FAULT, type Closed } from "@tickhost/sdk";
import { byId } from "./dom";

type State = "loading" | "closed" | "failed" | "no-webgl";

function show(state: State, title: string, text: string): void {
  document.body.dataset.state = state;
  byId("screen-title").textContent = title;
  byId("screen-text").textContent = text;
}

/** Reloading also picks up the page of a server that has been upgraded. */
function offerRejoin(): void {
  const button = byId("rejoin");
  button.hidden = false;
  button.addEventListener("click", () => location.reload());
}

export function showLoading(text: string): void {
  show("loading", "tickhost", text);
}

export function showGame(): void {
  document.body.dataset.state = "playing";
}

export function showClosed({ code, reason }: Closed): void {
  show("closed", "Disconnected", reason);
  byId("screen-code").textContent = code === CLIENT_FAULT ? "" : `Code ${code}`;
  offerRejoin();
}

export function showFailure(error: unknown): void {
  show(
    "failed",
    "The game could not start",
    error instanceof Error ? error.message : String(error),
  );
  offerRejoin();
}

export function showNoWebGl(): void {
  show(
    "no-webgl",
    "This page needs WebGL 2",
    "Turn on hardware acceleration in your browser's settings, or try another browser.",
  );
}
