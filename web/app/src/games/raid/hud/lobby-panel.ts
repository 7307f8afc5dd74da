import type { Controls } from "@tickhost/sdk";
import { copyFrom } from "../../../ui/clipboard";
import { button, element } from "../../../ui/dom";
import { shareKeyboard } from "../../../watch/sidebar";
import type { RoomDetails } from "../../game";
import type { Encounter } from "../encounter";
import { isUnderWay, type Moment } from "../moment";
import type { Raid, RaidCommand } from "../types";
import { update } from "../../../ui/patch";
import { PlanForm } from "./plan-form";
import { SlotGrid } from "./slot-grid";
import "./lobby.css";

const COPY = "Copy link";

/** The room: its code, who plays what, and the host's choices. */
export class LobbyPanel {
  readonly panel = element("div", { id: "lobby", className: "panel" });
  private readonly toggler = button({ id: "lobby-toggle" }, "Lobby", () => this.toggle());
  private readonly slots: SlotGrid;
  private readonly plan: PlanForm;
  private readonly start = button({ id: "start-pull", className: "primary" }, "", () =>
    this.send("start"),
  );
  private readonly pause = button({ id: "pause-pull" }, "", () =>
    this.send({ pause: !this.paused }),
  );
  private readonly stop = button({ id: "stop-pull" }, "Stop", () => this.send("stop"));
  private paused = false;
  private wasUnderWay: boolean | undefined;

  /** A spectator has no `controls`. */
  constructor(
    encounters: Encounter[],
    room: RoomDetails | undefined,
    private readonly controls: Controls<Raid> | undefined,
  ) {
    const send = (command: RaidCommand) => this.send(command);
    this.slots = new SlotGrid(controls && send);
    this.plan = new PlanForm(encounters, send);
    const parts = [...invitation(room), this.slots.root, this.plan.root];
    this.panel.append(element("div", { className: "scroll" }, ...parts));
  }

  /** Gives a player the panel, with the buttons that stay when it is folded away. */
  dock(parent: HTMLElement): void {
    this.toggler.prepend(element("kbd", {}, "L"));
    const bar = element(
      "div",
      { id: "pull-buttons" },
      this.start,
      this.pause,
      this.stop,
      this.toggler,
    );
    const dock = element("div", { id: "dock" }, bar, this.panel);
    shareKeyboard(dock);
    parent.append(dock);
  }

  toggle(): void {
    this.panel.hidden = !this.panel.hidden;
  }

  frame(moment: Moment): void {
    const { room, seat } = moment;
    const [underWay, isHost] = [
      isUnderWay(room),
      this.controls !== undefined && room.host === seat,
    ];
    // It makes way for a pull, and comes back after it.
    if (this.controls && underWay !== this.wasUnderWay) this.panel.hidden = underWay;
    [this.wasUnderWay, this.paused] = [underWay, room.paused];

    const title = isHost ? "" : "The host starts a pull";
    update(this.start, { disabled: !isHost, hidden: underWay && !isHost, title });
    update(this.start, {
      textContent: underWay ? "Restart" : "Start",
      className: underWay ? "" : "primary",
    });
    update(this.pause, {
      hidden: !isHost || !underWay,
      textContent: room.paused ? "Resume" : "Pause",
    });
    update(this.stop, { hidden: !isHost || room.phase === "lobby" });
    update(this.toggler, { ariaExpanded: `${!this.panel.hidden}` });
    if (this.panel.hidden) return;
    this.slots.frame(moment);
    this.plan.frame(moment, isHost);
  }

  private send(command: RaidCommand): void {
    this.controls?.command(command);
  }
}

function invitation(room: RoomDetails | undefined): HTMLElement[] {
  if (!room?.invitation) return [];
  const link = element("input", {
    id: "lobby-link",
    type: "text",
    readOnly: true,
    value: room.invitation,
    ariaLabel: "Invite link",
  });
  const copy = button({ id: "lobby-copy" }, COPY, async () => {
    copy.textContent = (await copyFrom(link)) ? "Copied" : "Copy it by hand";
    setTimeout(() => (copy.textContent = COPY), 2500);
  });
  const code = element("b", { id: "room-code" }, room.code ?? "");
  return [
    element("h2", {}, room.code ? "Room code" : "Invite", code),
    element("div", { className: "invite" }, link, copy),
  ];
}
