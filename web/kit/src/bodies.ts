import {
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
} from "three";
import { place } from "./anchors";
import type { Art } from "./art";
import { Cast } from "./cast";
import { seatColor } from "./page/seat-colors";
import { AS_SHAPED, paint, withShadows } from "./paints";
import type { Part, Parts } from "./parts";
import type { Body, Entities } from "./types";

const GLOW = new MeshBasicMaterial({
  transparent: true,
  opacity: 0.25,
  depthWrite: false,
  polygonOffset: true,
  polygonOffsetUnits: -4,
});
const GLOW_EDGE = new LineBasicMaterial();

/** The props and the ragdolls. */
export class Bodies extends Cast<Object3D> {
  /** Once it is set, it takes the place of the collision. */
  art: Art | undefined;

  constructor(private readonly parts: Parts) {
    super();
  }

  /** Highlights the body whose id is `reach`. */
  draw(entities: Entities, reach: number): void {
    for (const body of entities.values()) {
      if (body.kind !== "body") continue;
      const part = this.parts.of(body);
      const person = entities.get(body.person);
      if (!part || (person?.kind === "player" && person.down === 0)) continue;
      this.drawBody(body, part, person?.kind === "player" ? seatColor(person.seat) : undefined);
      if (body.id === reach) {
        const glow = this.model(`glow ${part.solid.id}`, () => glowOf(part));
        place(glow, body);
      }
    }
    this.sweep();
  }

  private drawBody(body: Body, { solid }: Part, color: string | undefined): void {
    const art = color ? undefined : this.art?.bodies[body.prefab]?.[body.part];
    const make = (): Object3D =>
      art?.clone() ?? withShadows(new Mesh(solid, color ? paint(color) : AS_SHAPED));
    place(this.model(`${body.id} ${solid.id} ${color} ${art?.id}`, make), body);
  }
}

function glowOf({ solid, outline }: Part): Object3D {
  return new Group().add(new Mesh(solid, GLOW), new LineSegments(outline, GLOW_EDGE));
}
