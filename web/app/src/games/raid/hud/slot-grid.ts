import { button, element } from "../../../ui/dom";
import type { Moment } from "../moment";
import { ROLE_COLORS, roleOf, slotName, SLOTS } from "../party";
import type { RaidCommand } from "../types";
import { icon } from "./icons";
import { refill, tinted, update } from "../../../ui/patch";

/** The eight slots, and whoever has none. */
export class SlotGrid {
  readonly root: HTMLElement;
  private readonly buttons = new Map(
    SLOTS.map((slot) => {
      const made = button({ id: `claim-${slot}` }, "", () => this.send?.({ claim: slot }));
      return [slot, tinted(made, ROLE_COLORS[roleOf(slot)])];
    }),
  );
  private readonly observe = button({ id: "observe" }, "Observe", () =>
    this.send?.({ claim: null }),
  );
  private readonly people = element("p", { id: "people" });

  /** With no `send`, it only shows. */
  constructor(private readonly send: ((command: RaidCommand) => void) | undefined) {
    this.root = element(
      "section",
      {},
      element("h2", {}, "Party", this.observe),
      element("div", { id: "slots" }, ...this.buttons.values()),
      this.people,
    );
  }

  frame({ raiders, names, room, self }: Moment): void {
    const observers = new Map(names);
    for (const raider of raiders.values()) {
      const { slot, human, seat } = raider;
      const made = this.buttons.get(slot);
      if (!made) continue;
      if (human) observers.delete(seat);
      const [name, isHost] = [human ? (names.get(seat) ?? "") : "Bot", human && seat === room.host];
      const isOwn = this.send !== undefined && raider === self;
      update(made, {
        disabled: !this.send || human,
        ariaPressed: `${isOwn}`,
        className: human ? "taken" : "",
      });
      refill(made, [name, isHost], () => [
        icon(roleOf(slot)),
        element("span", {}, element("small", {}, slotName(slot)), name),
        ...(isHost ? [icon("host")] : []),
      ]);
    }
    update(this.observe, { hidden: !this.send || !self });
    const lines = [
      `Host: ${names.get(room.host) ?? "nobody"}`,
      ...(observers.size > 0 ? [`Observing: ${[...observers.values()].join(", ")}`] : []),
    ];
    refill(this.people, lines, () => lines.map((line) => element("span", {}, line)));
  }
}
