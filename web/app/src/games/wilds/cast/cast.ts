import { type Camera, Matrix4, type Object3D } from "three";
import { Sight } from "../../../render/sight";
import { People } from "../../shared/people";
import type { Land } from "../land/land";
import type { Entities, Pet, Player, WildsEvent } from "../types";
import { Effects } from "./effects";
import { Pets } from "./pets";
import { Props } from "./props";

/** Beyond this, a pet or a prop is less than a pixel or two. */
const FARTHEST = 320;
/** A camera that a wall has pushed this near would see a head from inside. */
const HEAD_ROOM = 0.7;
const HEIGHTS = { player: 1.8, pet: 0.9 };
const pose = new Matrix4();

/** Everything in the wilds that moves. */
export class Cast {
  private readonly sight: Sight;
  private readonly people: People;
  private readonly pets: Pets;
  private readonly props: Props;
  private readonly effects: Effects;

  constructor(scene: Object3D, camera: Camera, land: Land) {
    this.sight = new Sight(camera);
    this.people = new People(scene);
    this.pets = new Pets(scene, land);
    this.props = new Props(scene);
    this.effects = new Effects(scene, land.waterY);
  }

  play(event: WildsEvent): void {
    this.effects.play(event);
  }

  /** Removes what the past has left behind. */
  wipe(): void {
    this.effects.clear();
  }

  /** Call after the camera has moved. */
  draw(entities: Entities, dtS: number): void {
    const { sight } = this;
    sight.refresh();
    for (const group of [this.people, this.pets, this.props]) group.clear();
    for (const entity of entities.values()) {
      if (!("pos" in entity) || !sight.includes(entity.pos)) continue;
      const distance = sight.distance(entity.pos);
      if (entity.kind === "player") this.drawPlayer(entity, dtS);
      if (distance > FARTHEST) continue;
      if (entity.kind === "prop") this.props.draw(entity);
      if (entity.kind === "pet") this.pets.draw(entity, distance, dtS);
      if (entity.kind === "player" || entity.kind === "pet") this.stir(entity, dtS);
    }
    this.effects.frame(dtS);
  }

  private drawPlayer(player: Player, dtS: number): void {
    const { pos, vel, grounded, swimming } = player;
    if (this.sight.distance([pos[0], pos[1] + 1.6, pos[2]]) < HEAD_ROOM) return;
    const motion = {
      speed: Math.hypot(vel[0], vel[2]),
      airborne: !grounded && !swimming,
      swimming,
    };
    this.people.draw(player, motion, pose.makeRotationY(player.yaw).setPosition(...pos), dtS);
  }

  private stir({ kind, pos, vel }: Player | Pet, dtS: number): void {
    this.effects.stir(pos, HEIGHTS[kind], Math.hypot(vel[0], vel[2]), dtS);
  }
}
