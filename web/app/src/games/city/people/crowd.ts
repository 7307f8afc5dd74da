import { type Camera, Matrix4, type Object3D, Vector3 } from "three";
import { lamplit } from "../../../render/exposed";
import { Sight } from "../../../render/sight";
import { People } from "../../shared/people";
import type { Escalators } from "../fixtures/escalators";
import { bodyPose, rideOf } from "../poses";
import { shapeOf } from "../shapes";
import type { Entities, Player, Vehicle } from "../types";
import { lean } from "../vehicles/lean";
import { seatedShare } from "./activity";
import { Animator } from "./animator";
import { Signs } from "./signs";

/** A camera that a wall has pushed this near to a head would see it from inside. */
const HEAD_ROOM = 0.6;
/** Beyond this a person is a pixel or two. */
const RANGE = 350;
const [pose, step] = [new Matrix4(), new Matrix4()];
const point = new Vector3();

/** Draws the players' characters. Any number of them takes the same few draw calls. */
export class Crowd {
  private readonly sight: Sight;
  private readonly people: People;
  private readonly signs: Signs;
  private animators = new WeakMap<Player, Animator>();

  constructor(
    scene: Object3D,
    private readonly camera: Camera,
    private readonly escalators: Escalators,
  ) {
    this.sight = new Sight(camera);
    this.people = new People(scene, lamplit());
    this.signs = new Signs(scene, camera);
  }

  /** Forgets how everybody stood, so that nobody eases out of a pose from another time. */
  wipe(): void {
    this.animators = new WeakMap();
  }

  /** Call after the camera has moved. */
  draw(entities: Entities, dtS: number): void {
    this.sight.refresh();
    this.people.clear();
    this.signs.begin(dtS);
    for (const entity of entities.values()) {
      if (entity.kind === "player") this.drawPlayer(entity, rideOf(entity, entities), dtS);
    }
  }

  private drawPlayer(player: Player, ride: Vehicle | undefined, dtS: number): void {
    const { pos } = ride ?? player;
    const hasArrived = ride || player.ride === 0;
    if (!hasArrived || !this.sight.includes(pos) || this.sight.distance(pos) > RANGE) {
      return void this.animators.delete(player);
    }
    const animator = this.animators.get(player) ?? new Animator();
    this.animators.set(player, animator);
    const carried = !ride && player.grounded ? this.escalators.carrying(pos) : undefined;
    const figure = animator.advance(player, ride, carried, dtS);

    pose.makeRotationY(player.yaw).setPosition(...player.pos);
    if (ride) mount(player, ride);
    const head = point.set(0, figure.hipHeight + 0.7, 0).applyMatrix4(pose);
    if (head.distanceTo(this.camera.position) <= HEAD_ROOM) return;
    this.people.drawFigure(player.seat, figure, pose);
    this.signs.draw(player.status, this.people.head);
  }
}

/** Takes `pose` from a vehicle's frame to the world's. A rider leans with their two-wheeler. */
function mount(player: Player, ride: Vehicle): void {
  const angle = lean(ride) * seatedShare(player, ride);
  const height = shapeOf(ride).ride_height_m;
  step
    .makeRotationZ(angle)
    .setPosition(-height * Math.sin(angle), height * (Math.cos(angle) - 1), 0);
  pose.premultiply(step).premultiply(bodyPose(ride, step));
}
