import { CatmullRomCurve3, CylinderGeometry, Mesh, TubeGeometry, Vector3 } from "three";
import { endsOf, span } from "./anchors";
import { Cast } from "./cast";
import { paint, withShadows } from "./paints";
import type { Entities } from "./types";

const COILS = 10;
const POINTS = COILS * 6;

const helix = Array.from({ length: POINTS + 1 }, (_, at) => {
  const angle = (2 * Math.PI * COILS * at) / POINTS;
  const radius = at % POINTS === 0 ? 0 : 0.06;
  return new Vector3(radius * Math.cos(angle), radius * Math.sin(angle), at / POINTS);
});

const LOOKS = {
  rope: [
    new CylinderGeometry(0.02, 0.02, 1, 6).rotateX(Math.PI / 2).translate(0, 0, 0.5),
    paint("#d9c08c"),
  ],
  spring: [new TubeGeometry(new CatmullRomCurve3(helix), 2 * POINTS, 0.012, 4), paint("#8b949e")],
} as const;

/** The joints that can be seen: ropes and springs. */
export class Ropes extends Cast<Mesh> {
  draw(entities: Entities): void {
    for (const joint of entities.values()) {
      if (joint.kind !== "joint" || (joint.sort !== "rope" && joint.sort !== "spring")) continue;
      const [geometry, material] = LOOKS[joint.sort];
      const make = (): Mesh => withShadows(new Mesh(geometry, material));
      const ends = endsOf(joint, entities);
      if (ends) span(this.model(`${joint.id} ${joint.sort}`, make), ...ends);
    }
    this.sweep();
  }
}
