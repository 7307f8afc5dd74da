import type { Entity, Vector, Watchable } from "@tickhost/sdk";
import { type Camera, Vector3 } from "three";
import { button, element, setText } from "../ui/dom";
import { type Choice, setChoices } from "./choices";
import { textOf } from "./readings";

const REFRESH_S = 0.1;
/** A click picks what is this near on the screen, or within `REACH_M` of it in the world. */
const REACH_PX = 40;
const REACH_M = 2;
const point = new Vector3();

/** Shows one entity's fields, and rings it in the scene. */
export class Inspector {
  private readonly list = element("select", { id: "inspected", ariaLabel: "Entity" });
  private readonly fields = element("dl", { id: "fields" });
  private readonly absent = element("p", { id: "absent" });
  private readonly visit = button({ id: "visit", title: "Fly the camera there" }, "Go to", () => {
    const at = this.source.locate(this.id);
    if (at) this.flyTo(at);
  });
  readonly panel = element(
    "div",
    { id: "inspector", className: "panel" },
    element("div", { className: "line" }, this.list, this.visit),
    this.absent,
    this.fields,
  );
  private readonly ring = element("div", { id: "ring", hidden: true });
  private entities: ReadonlyMap<number, Entity> = new Map();
  private id = 0;
  private names = "";
  private refreshInS = 0;

  constructor(
    private readonly source: Watchable,
    private readonly camera: Camera,
    overlay: HTMLElement,
    private readonly flyTo: (at: Vector) => void,
  ) {
    overlay.prepend(this.ring);
    this.list.addEventListener("change", () => this.select(Number(this.list.value)));
  }

  select(id: number): void {
    this.id = id;
    this.refreshInS = 0;
  }

  /** Selects the entity nearest to a pixel, and says whether there is one. */
  pickAt(x: number, y: number): boolean {
    const pixelsPerM = (this.camera.projectionMatrix.elements[5]! * innerHeight) / 2;
    let [nearest, leastPx] = [0, Infinity];
    for (const id of this.entities.keys()) {
      const at = this.onScreen(id);
      if (!at) continue;
      const gapPx = Math.hypot(at.x - x, at.y - y);
      const reachPx = Math.max(REACH_PX, (REACH_M * pixelsPerM) / at.distance);
      if (gapPx < reachPx && gapPx < leastPx) [nearest, leastPx] = [id, gapPx];
    }
    if (nearest !== 0) this.select(nearest);
    return nearest !== 0;
  }

  /** Call after the camera has moved. */
  frame(entities: ReadonlyMap<number, Entity>, dtS: number): void {
    this.entities = entities;
    if (!this.panel.hidden) this.id ||= this.source.focus || (entities.keys().next().value ?? 0);
    const at = this.panel.hidden ? undefined : this.onScreen(this.id);
    this.ring.hidden = !at;
    if (at) this.ring.style.translate = `${at.x}px ${at.y}px`;
    this.refreshInS -= dtS;
    if (this.panel.hidden || this.refreshInS > 0) return;
    this.refreshInS = REFRESH_S;
    this.showList();
    this.showFields();
  }

  private onScreen(id: number): { x: number; y: number; distance: number } | undefined {
    const pos = this.source.locate(id);
    if (!pos) return undefined;
    const distance = point.fromArray(pos).distanceTo(this.camera.position);
    const { x, y, z } = point.project(this.camera);
    if (!(Math.abs(z) <= 1)) return undefined;
    return { x: ((1 + x) * innerWidth) / 2, y: ((1 - y) * innerHeight) / 2, distance };
  }

  private showList(): void {
    const { entities, id, source } = this;
    const choices = [...entities.values()]
      .toSorted((a, b) => a.kind.localeCompare(b.kind) || a.id - b.id)
      .map((it): Choice => {
        const name = "seat" in it ? source.names.get(it.seat as number) : undefined;
        return [`${it.id}`, `${it.kind} #${it.id}${name ? ` · ${name}` : ""}`];
      });
    if (id !== 0 && !entities.has(id)) choices.unshift([`${id}`, `#${id}`]);
    setChoices(this.list, choices, `${id}`);
  }

  private showFields(): void {
    const readings = this.source.inspect(this.id);
    setText(this.absent, readings ? "" : "It is not in the scene now.");
    this.visit.disabled = !this.source.locate(this.id);
    const names = (readings ?? []).map(({ field }) => field.name);
    if (`${names}` !== this.names) {
      this.names = `${names}`;
      this.fields.replaceChildren(
        ...names.flatMap((name) => [element("dt", {}, name), element("dd")]),
      );
    }
    readings?.forEach((it, index) => setText(this.fields.children[index * 2 + 1]!, textOf(it)));
  }
}
