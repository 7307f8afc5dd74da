import type { Client, Member } from "@tickhost/sdk";
import { seatColor } from "../page/seat-colors";
import { button, element } from "../ui/dom";
import { keyButton, KEYS } from "./keys";
import { partiesOf } from "./wording";

/** With fewer, the others are no majority. */
const LEAST_FOR_VOTE = 3;

export interface RosterOwner {
  kick(seat: number): void;
  toggled(): void;
}

/** Who is in the room, by party. */
export class RosterPanel {
  readonly node = element("section", {
    id: "social-players",
    className: "social-card",
    role: "dialog",
    ariaLabel: "Players",
    tabIndex: -1,
    hidden: true,
  });
  /** Accounts, and the seats of guests. */
  private readonly muted = new Set<string | number>();

  constructor(
    private readonly room: Pick<Client, "seat" | "members">,
    private readonly owner: RosterOwner,
  ) {}

  get isOpen(): boolean {
    return !this.node.hidden;
  }

  isMuted(seat: number): boolean {
    return this.muted.has(this.room.members.get(seat)?.account ?? seat);
  }

  /** The next guest in that seat is somebody else. */
  vacate(seat: number): void {
    this.muted.delete(seat);
    this.refresh();
  }

  toggle(open = !this.isOpen): void {
    if (open === this.isOpen) return;
    this.node.hidden = !open;
    if (open) this.node.focus();
    else if (this.node.contains(document.activeElement)) {
      (document.activeElement as HTMLElement).blur();
    }
    this.refresh();
    this.owner.toggled();
  }

  refresh(): void {
    if (!this.isOpen) return;
    const { node, room } = this;
    const { size } = room.members;
    const focused = node.querySelector<HTMLButtonElement>(":focus")?.name;
    node.replaceChildren(
      element(
        "header",
        {},
        element("b", {}, size === 1 ? "1 player" : `${size} players`),
        keyButton(KEYS.roster, "Close", () => this.toggle(false)),
      ),
    );
    for (const { title, members } of partiesOf(room.members, room.seat)) {
      if (title) node.append(element("h2", {}, title));
      node.append(element("ul", {}, ...members.map((entry) => this.row(...entry))));
    }
    if (focused === undefined) return;
    (node.querySelector<HTMLElement>(`[name="${focused}"]`) ?? node).focus();
  }

  private row(seat: number, { name, account }: Member): HTMLElement {
    const { room } = this;
    const who = element(
      "span",
      {},
      element("b", {}, name),
      element("small", {}, account ?? "Guest"),
    );
    const row = element("li", {}, who);
    row.style.borderColor = seatColor(seat);
    if (seat === room.seat) {
      row.append(element("small", {}, "You"));
      return row;
    }
    row.append(
      button({ name: `mute-${seat}` }, this.isMuted(seat) ? "Unmute" : "Mute", () => {
        if (!this.muted.delete(account ?? seat)) this.muted.add(account ?? seat);
        this.refresh();
      }),
    );
    if (room.seat === undefined) return row;
    const disabled = room.members.size < LEAST_FOR_VOTE;
    const title = disabled ? "A vote takes three players." : "";
    row.append(
      button({ name: `kick-${seat}`, disabled, title }, "Vote to kick", () => {
        this.toggle(false);
        this.owner.kick(seat);
      }),
    );
    return row;
  }
}
