import type { Camera } from "three";
import { element } from "../../../ui/dom";
import { sentence } from "../../../ui/endings";
import { update } from "../../../ui/patch";
import type { Census } from "../census";
import { FENCE_RANGE } from "../land/fence";
import type { Land } from "../land/land";
import type { Orders } from "../orders";
import type { Refusal } from "../types";
import { Markers, type Viewpoint } from "./markers";
import { Roster } from "./roster";
import { SquadPanel } from "./squad-panel";
import "./hud.css";

const REFUSAL_MS = 4000;

/** Everything over the picture. A watcher has no `orders`, and so no buttons. */
export class Hud {
  private readonly markers: Markers;
  private readonly roster: Roster;
  private readonly squad: SquadPanel;
  private readonly refusal = element("p", {
    id: "squad-refusal",
    className: "panel",
    hidden: true,
  });
  private readonly edge = element("p", { className: "panel", hidden: true }, "The wilds end here.");
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    overlay: HTMLElement,
    camera: Camera,
    private readonly land: Land,
    orders: Orders | undefined,
  ) {
    this.markers = new Markers(overlay, camera, land);
    this.roster = new Roster(overlay);
    this.squad = new SquadPanel(overlay, orders);
    overlay.append(element("div", { id: "warnings", role: "status" }, this.edge, this.refusal));
  }

  /** `seat` is the local player's, or the followed one. */
  showSquads(census: Census, seat: number | undefined, usingPad: boolean): void {
    this.roster.show(census.squads, seat);
    this.squad.show(census, census.squadOf(seat), usingPad);
  }

  showPlace({ squads }: Census, from: Viewpoint): void {
    const [x, , z] = from.pos;
    const causeway = this.land.nearestCauseway(x, z)?.pos;
    this.markers.draw(squads, causeway, from);
    this.roster.point(squads, causeway, from);
    update(this.edge, { hidden: this.land.roomAt(x, z) > FENCE_RANGE / 2 });
  }

  showRefusal({ cause, text }: Refusal): void {
    this.refusal.textContent = sentence(text);
    this.refusal.dataset.cause = cause;
    this.refusal.hidden = false;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (this.refusal.hidden = true), REFUSAL_MS);
  }
}
