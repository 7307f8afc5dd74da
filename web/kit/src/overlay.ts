import {
  BufferGeometry,
  CylinderGeometry,
  EdgesGeometry,
  LineBasicMaterial,
  LineSegments,
  OctahedronGeometry,
  Vector3,
} from "three";
import { endsOf, place, span } from "./anchors";
import { Cast } from "./cast";
import { outlineOf, outlineOfTriggers } from "./geometry";
import type { Parts } from "./parts";
import type { Entities, KitScene } from "./types";

const pen = (color: string, opacity = 1): LineBasicMaterial =>
  new LineBasicMaterial({ color, opacity, transparent: true, depthTest: false, fog: false });

const PENS = {
  scenery: pen("#ffffff", 0.5),
  collider: pen("#00ffd0"),
  trigger: pen("#ffe600"),
  joint: pen("#ff5a00"),
  ghost: pen("#ff2bd6", 0.8),
};
type Pen = keyof typeof PENS;

const WALKER = new EdgesGeometry(new CylinderGeometry(0.35, 0.35, 1.8, 8).translate(0, 0.9, 0));
const ANCHOR = new EdgesGeometry(new OctahedronGeometry(0.07));
const LINK = new BufferGeometry().setFromPoints([new Vector3(), new Vector3(0, 0, 1)]);

/** Every collider, trigger and joint as lines, and where the host last had each thing that moves. */
export class Overlay extends Cast<LineSegments> {
  private fixed: { scenery: BufferGeometry; triggers: BufferGeometry } | undefined;

  constructor(
    private readonly scene: KitScene,
    private readonly parts: Parts,
  ) {
    super();
  }

  draw(entities: Entities, ghosts: Entities): void {
    const { scene } = this;
    this.fixed ??= { scenery: outlineOf(scene), triggers: outlineOfTriggers(scene.triggers) };
    this.lines(0, this.fixed.scenery, "scenery");
    this.lines(0, this.fixed.triggers, "trigger");
    this.drawColliders(ghosts, "ghost");
    this.drawColliders(entities, "collider");
    for (const entity of entities.values()) {
      if (entity.kind === "body") {
        const part = this.parts.of(entity);
        if (part) place(this.lines(entity.id, part.triggers, "trigger"), entity);
      }
      const ends = entity.kind === "joint" && endsOf(entity, entities);
      if (!ends) continue;
      span(this.lines(entity.id, LINK, "joint"), ...ends);
      for (const [index, end] of ends.entries()) {
        this.lines(`${entity.id}.${index}`, ANCHOR, "joint").position.copy(end);
      }
    }
    this.sweep();
  }

  override dispose(): void {
    super.dispose();
    this.fixed?.scenery.dispose();
    this.fixed?.triggers.dispose();
  }

  private drawColliders(entities: Entities, color: Pen): void {
    for (const entity of entities.values()) {
      if (entity.kind === "player" && entity.down === 0) {
        this.lines(entity.id, WALKER, color).position.fromArray(entity.pos);
      } else if (entity.kind === "body") {
        const part = this.parts.of(entity);
        if (part) place(this.lines(entity.id, part.outline, color), entity);
      }
    }
  }

  private lines(owner: number | string, geometry: BufferGeometry, color: Pen): LineSegments {
    return this.model(`${owner} ${geometry.id} ${color}`, () => {
      const lines = new LineSegments(geometry, PENS[color]);
      // A ghost shows only where it is not in step.
      lines.renderOrder = color === "ghost" ? 1 : 2;
      return lines;
    });
  }
}
