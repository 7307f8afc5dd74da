import { Admin } from "@tickhost/sdk";
import { byId, keepRoomSecret, roomSecret, SECRET_PATTERN, setText } from "../ui";
import { Actions } from "./actions";
import { Dashboard } from "./dashboard";
import { uptime } from "./figures";
import { History } from "./history";
import { monitor, type Report } from "./monitor";
import { clearNotice, confirm, tell } from "./prompts";
import { type Heard, standingOf } from "./standing";

const secretField = byId<HTMLInputElement>("secret");
const drainButton = byId<HTMLButtonElement>("drain");
const admin = () => new Admin(location.href, roomSecret());
const actions = new Actions({
  admin,
  confirm,
  tell,
  // With an opener, the game's tab would get a copy of this tab's storage, and so the secret.
  openTab: (address) => open(address, "_blank", "noopener"),
  onDrain() {
    if (last) last.state.draining = true;
    // An answer that is on its way may be from before the drain.
    poll();
  },
});
const dashboard = new Dashboard(actions);

let history = new History();
let last: Heard | undefined;
let polling = new AbortController();

/** Even with no secret it asks, to learn whether the server has one. */
function poll(): void {
  polling.abort();
  polling = new AbortController();
  void monitor(() => admin().state(), hear, polling.signal);
}

function hear(report: Report): void {
  const timeS = Date.now() / 1000;
  if (report.kind === "locked") {
    return lock(roomSecret() === undefined ? "" : "That is not this server's room secret.");
  }
  if (report.kind === "live") history.add(report.state, timeS);
  else history.addGap(timeS);
  if (report.kind !== "silent") {
    last = report.kind === "live" ? { state: report.state, timeS } : undefined;
  }
  show(report);
}

function lock(refusal: string): void {
  polling.abort();
  keepRoomSecret(undefined);
  [history, last] = [new History(), undefined];
  byId<HTMLDialogElement>("confirm").close();
  clearNotice();
  show({ kind: "locked" });
  setText(byId("refusal"), refusal);
  secretField.focus();
}

function show(report: Report): void {
  const { word, tone, alert } = standingOf(report, last);
  const state = last?.state;
  document.body.dataset.state = report.kind;
  document.title = [word, state?.server_id, "tickhost admin"].filter(Boolean).join(" · ");
  byId("status").dataset.tone = byId("alert").dataset.tone = tone;
  setText(byId("status"), word);
  setText(byId("alert"), alert);
  setText(byId("server-id"), state?.server_id ?? "");
  setText(byId("server"), state ? `version ${state.version} · up ${uptime(state.uptime_ms)}` : "");
  byId("unlock").hidden = report.kind !== "locked";
  byId("lock").hidden = roomSecret() === undefined;
  byId("dashboard").hidden = drainButton.hidden = !state;
  drainButton.disabled = report.kind !== "live" || report.state.draining;
  if (state) dashboard.show(state, history);
}

secretField.pattern = SECRET_PATTERN;
byId("unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  keepRoomSecret(secretField.value);
  secretField.value = byId("refusal").textContent = "";
  poll();
});
byId("lock").addEventListener("click", () => lock(""));
drainButton.addEventListener("click", () => last && actions.drain(last.state));
poll();
