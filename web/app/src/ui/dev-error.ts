import type { Lobby } from "@tickhost/sdk";
import { element, setText } from "./dom";
import "./dev-error.css";

const POLL_MS = 700;

/** Shows what is wrong with a dev server's level file, for as long as it is. */
export function watchLevelFile(lobby: Lobby): void {
  const text = element("pre");
  const title = element("b", {}, "The saved file has a fault. The room keeps the last good one.");
  const panel = element("div", { id: "dev-error", role: "alert", hidden: true }, title, text);
  document.body.append(panel);
  const poll = async () => {
    // A server that is restarting does not answer, and the room says so itself.
    const error = (await lobby.games().catch(() => undefined))?.dev?.error;
    panel.hidden = !error;
    setText(text, error ?? "");
    setTimeout(poll, POLL_MS);
  };
  void poll();
}
