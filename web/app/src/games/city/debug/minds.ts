import {
  BoxGeometry,
  type Camera,
  Color,
  Matrix4,
  MeshBasicMaterial,
  type Object3D,
  Vector3,
} from "three";
import { Instances } from "../../../render/instances";
import { element, setText } from "../../../ui/dom";
import { NameTags } from "../../../ui/name-tags";
import type { Names } from "../items/names";
import { playerPose } from "../poses";
import { enemyColor } from "../security/sentries";
import { rodPose } from "../rods";
import type { Entities } from "../types";
import { doingOf, goalOf, hasMind } from "./doings";
import "./debug.css";

const MOST_LISTED = 8;
const CALM_COLOR = "#6fe3ff";
const [pose, goal, top, tint] = [new Matrix4(), new Vector3(), new Vector3(), new Color()];

/** An overlay of what chasers, officers, guards and cameras are doing, and where each is going. */
export class Minds {
  private readonly list = element("div", { id: "minds", className: "panel", hidden: true });
  private readonly camera: Camera;
  private readonly notes: NameTags;
  private readonly lines: Instances;

  constructor(
    { scene, camera }: { scene: Object3D; camera: Camera },
    overlay: HTMLElement,
    private readonly names: Names,
  ) {
    this.camera = camera;
    this.notes = new NameTags(overlay, camera, "mind-note");
    const throughWalls = new MeshBasicMaterial({
      transparent: true,
      opacity: 0.8,
      depthTest: false,
    });
    this.lines = new Instances(scene, new BoxGeometry(0.06, 0.06, 1), throughWalls);
    overlay.append(this.list);
  }

  toggle(): void {
    this.list.hidden = !this.list.hidden;
  }

  draw(entities: Entities): void {
    this.lines.clear();
    if (!this.list.hidden) this.show(entities);
    this.notes.sweep();
  }

  private show(entities: Entities): void {
    const rows: { away: number; text: string }[] = [];
    for (const it of entities.values()) {
      if (!hasMind(it)) continue;
      const at = new Vector3(...it.pos);
      if (it.kind === "pedestrian") {
        if (!playerPose(it, entities, pose)) continue;
        at.setFromMatrixPosition(pose).y += 0.3;
      }
      const color = (it.kind === "pedestrian" && enemyColor(it)) || CALM_COLOR;
      const [doing, place] = [doingOf(it, entities, this.names), goalOf(it)];
      this.notes.place(
        it.id,
        doing,
        color,
        top.copy(at).setY(at.y + (it.kind === "camera" ? -0.9 : 0)),
      );
      const away = at.distanceTo(this.camera.position);
      const going = place ? ` → ${Math.round(place[0])}, ${Math.round(place[2])}` : "";
      rows.push({ away, text: `${Math.round(away)} m · ${doing}${going}` });
      if (!place) continue;
      this.lines.add(rodPose(at, goal.fromArray(place), pose), tint.set(color));
      this.lines.add(rodPose(goal, top.copy(goal).setY(goal.y + 1.5), pose), tint);
    }
    this.notes.thin();
    const lines = rows.toSorted((a, b) => a.away - b.away).map(({ text }) => text);
    if (lines.length > MOST_LISTED)
      lines.splice(MOST_LISTED, Infinity, `and ${lines.length - MOST_LISTED} more`);
    setText(this.list, lines.join("\n") || "No chasers, guards or cameras");
  }
}
