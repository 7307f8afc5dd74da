import { element, setText } from "../../../ui/dom";
import { type Moment, nameOf, statusesOf } from "../moment";
import { ROLE_COLORS, roleOf, shortName, SLOTS } from "../party";
import type { Raider, Slot } from "../types";
import { amount } from "../wording";
import { icon } from "./icons";
import { setShare, tinted, update } from "../../../ui/patch";
import { showStatuses } from "./status-chips";

/** The eight, with their health and their statuses. */
export class PartyList {
  private readonly rows = new Map(SLOTS.map((slot) => [slot, new Row(slot)]));
  readonly root = element("ol", { id: "party" }, ...[...this.rows.values()].map((it) => it.root));

  frame(moment: Moment): void {
    for (const raider of moment.raiders.values()) this.rows.get(raider.slot)?.show(raider, moment);
  }
}

class Row {
  readonly root: HTMLElement;
  private readonly name = element("span", { className: "name" });
  private readonly aggro = element(
    "span",
    { className: "aggro", title: "Has a boss's attention" },
    icon("target"),
  );
  private readonly health = element("span", { className: "health" });
  private readonly bar = element("div", { className: "bar" });
  private readonly statuses = element("div", { className: "statuses" });

  constructor(slot: Slot) {
    const badge = element("b", {}, icon(roleOf(slot)), shortName(slot));
    const card = element(
      "div",
      { className: "card" },
      badge,
      this.name,
      this.aggro,
      this.health,
      this.bar,
    );
    this.root = tinted(element("li", {}, card, this.statuses), ROLE_COLORS[roleOf(slot)]);
    this.root.dataset.slot = slot;
  }

  show(raider: Raider, moment: Moment): void {
    const isDead = raider.control === "dead";
    this.root.classList.toggle("self", raider === moment.self);
    this.root.classList.toggle("dead", isDead);
    this.root.classList.toggle("bot", !raider.human);
    update(this.aggro, {
      hidden: ![...moment.bosses.values()].some((it) => it.aggro === raider.id),
    });
    setText(this.name, nameOf(raider, moment));
    setText(this.health, isDead ? "Dead" : amount(raider.health));
    setShare(this.bar, raider.health / (raider.max_health || 1));
    showStatuses(this.statuses, statusesOf(raider, moment), true);
  }
}
