import { type Camera, Matrix4, type Object3D, Vector3 } from "three";
import { Sight } from "../../../render/sight";
import { People } from "../../shared/people";
import { motionOf } from "../motion";
import { playerPose, rideOf } from "../poses";
import type { Entities, Player } from "../types";

/** A camera that a wall has pushed this near to a head would see it from inside. */
const HEAD_ROOM = 0.6;
const pose = new Matrix4();
const point = new Vector3();

/** Draws the players' characters. */
export class Crowd {
  private readonly sight: Sight;
  private readonly people: People;

  constructor(
    scene: Object3D,
    private readonly camera: Camera,
  ) {
    this.sight = new Sight(camera);
    this.people = new People(scene);
  }

  /** Call after the camera has moved. */
  draw(entities: Entities, dtS: number): void {
    this.sight.refresh();
    this.people.clear();
    for (const entity of entities.values()) {
      if (entity.kind === "player") this.drawPlayer(entity, entities, dtS);
    }
  }

  private drawPlayer(player: Player, entities: Entities, dtS: number): void {
    const { pos } = rideOf(player, entities) ?? player;
    if (!this.sight.includes(pos) || !playerPose(player, entities, pose)) return;
    const head = point.set(0, 1.55, 0).applyMatrix4(pose);
    if (head.distanceTo(this.camera.position) <= HEAD_ROOM) return;
    this.people.draw(player, motionOf(player), pose, dtS);
  }
}
