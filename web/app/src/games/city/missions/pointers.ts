import { type Camera, Vector3 } from "three";
import { element, setText } from "../../../ui/dom";
import { tinted, update } from "../../../ui/patch";
import { bearingOf, distanceText } from "./bearing";
import type { Waypoint } from "./waypoints";
import "./pointers.css";

/** Nearer than this, a distance says nothing. */
const NEAR_M = 5;
/** Two pointers that are this close would hide each other's distance. */
const CROWDED_PX = { x: 52, y: 30 };
const point = new Vector3();

/** A chevron over each marker that is in view, and an arrow towards each that is not, with its distance. */
export class Pointers {
  private readonly layer = element("div", { id: "pointers" });

  constructor(
    overlay: HTMLElement,
    private readonly camera: Camera,
  ) {
    overlay.prepend(this.layer);
  }

  /** Call after the camera has moved. Distances are from `from`. */
  draw(waypoints: readonly Waypoint[], from: Vector3): void {
    const { layer } = this;
    const away = ({ pos }: Waypoint) => Math.hypot(pos.x - from.x, pos.z - from.z);
    const shown = waypoints
      .filter((it) => it.mark !== "next_gate" && away(it) >= it.radius)
      .toSorted((a, b) => away(a) - away(b));
    while (layer.childElementCount > shown.length) layer.lastElementChild?.remove();
    const taken: { left: number; top: number }[] = [];
    shown.forEach((waypoint, index) => {
      const node = (layer.children[index] as HTMLElement | undefined) ?? this.add();
      point.copy(waypoint.pos).y += waypoint.height;
      const { x, y, turn } = bearingOf(point, this.camera);
      const [left, top] = [((1 + x) / 2) * innerWidth, ((1 - y) / 2) * innerHeight];
      const isCrowded = taken.some(
        (it) => Math.abs(it.left - left) < CROWDED_PX.x && Math.abs(it.top - top) < CROWDED_PX.y,
      );
      taken.push({ left, top });
      const sort = turn !== undefined ? "aside" : waypoint.isTagged ? "over tagged" : "over";
      update(node, { className: `pointer ${waypoint.mark} ${sort}` });
      tinted(node, waypoint.swatch.css).style.translate = `${left}px ${top}px`;
      node.style.setProperty("--turn", `${turn ?? Math.PI}rad`);
      const metres = away(waypoint);
      setText(node.firstChild!, isCrowded || metres < NEAR_M ? "" : distanceText(metres));
    });
  }

  private add(): HTMLElement {
    return this.layer.appendChild(element("div", {}, element("span"), element("i")));
  }
}
