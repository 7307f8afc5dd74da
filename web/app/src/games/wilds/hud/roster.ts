import type { Vector } from "@tickhost/sdk";
import { element } from "../../../ui/dom";
import { refill, tinted } from "../../../ui/patch";
import { seatColor } from "../../shared/palette";
import type { Squad } from "../census";
import { CHASSIS } from "../types";
import { Bearing } from "./bearing";
import { chassisIcon } from "./icons";
import type { Viewpoint } from "./markers";

/** Everyone in the room with their pets, and the way to each of them and to a causeway. */
export class Roster {
  private readonly list = element("ul", { id: "owners" });
  private readonly bearings = new Map<number, Bearing>();
  private readonly causeway = new Bearing();

  constructor(overlay: HTMLElement) {
    const way = element(
      "p",
      { id: "causeway" },
      element("span", {}, "Causeway"),
      this.causeway.root,
    );
    overlay.append(
      element(
        "div",
        { id: "company", className: "panel" },
        element("h2", {}, "Wilds"),
        this.list,
        way,
      ),
    );
  }

  show(squads: readonly Squad[], ownSeat: number | undefined): void {
    const summary = squads.map(({ seat, name, pets }) => [
      seat,
      name,
      pets.map((pet) => pet.chassis),
    ]);
    refill(this.list, [summary, ownSeat], () => {
      this.bearings.clear();
      return squads
        .toSorted((a, b) => Number(b.seat === ownSeat) - Number(a.seat === ownSeat))
        .map((it) => this.row(it, it.seat === ownSeat));
    });
  }

  point(squads: readonly Squad[], causeway: Vector | undefined, from: Viewpoint): void {
    for (const { seat, pos } of squads) {
      this.bearings.get(seat)?.show(seat === from.seat ? undefined : pos, from);
    }
    this.causeway.show(causeway, from);
  }

  private row({ seat, name, pets }: Squad, own: boolean): HTMLElement {
    const bearing = new Bearing();
    this.bearings.set(seat, bearing);
    const counts = CHASSIS.map((chassis) => {
      const count = pets.filter((pet) => pet.chassis === chassis).length;
      const className = count > 0 ? "tally" : "tally none";
      return element("span", { className }, chassisIcon(chassis), `${count}`);
    });
    const total = element("span", { className: "total" }, `${pets.length}`);
    const label = element("span", { className: "who" }, name);
    const row = element(
      "li",
      { className: own ? "own" : "" },
      label,
      ...counts,
      total,
      bearing.root,
    );
    return tinted(row, seatColor(seat).css);
  }
}
