import { type Color, Euler, Matrix4, Vector3 } from "three";
import type { Solids } from "../../../level/solids";
import { clamp, scatter } from "../../../math";
import type { TyreTracks } from "../effects/tyre-tracks";
import type { Panel } from "../models/vehicle-model";
import { wheelModel, type WheelStyle } from "../models/wheels";
import { forwardSpeed } from "../poses";
import type { Vehicle } from "../types";
import type { Panels } from "./panels";
import { BARE_RIM, type Placed, sagOf } from "./placed";
import { conditionOf, isDriven } from "./state";

/** How far a drawn wheel moves up, and down, to meet the ground. */
const TRAVEL_M = { up: 0.09, down: 0.16 };
/** Beyond this, nobody could tell whether a wheel meets the ground. */
const DETAIL_RANGE = 90;
/** The size of a flat tyre, as shares of a whole one's. */
const FLAT = new Vector3(1.25, 0.76, 1.02);
/** How much faster than the road a spinning tyre goes. */
const WHEELSPIN_M_S = 12;
const BUCKLE_RAD = 0.5;
/** Forks are drawn straight, so the wheel between them shows only a little of its steering. */
const FORKED_STEER = 0.4;

const [wheelPose, squash] = [new Matrix4(), new Matrix4()];
const [contact, down, size] = [new Vector3(), new Vector3(), new Vector3()];
const turn = new Euler(0, 0, 0, "YZX");

/** Draws wheels: they roll, steer, follow the ground and mark it. */
export class Wheels {
  private readonly models = new Map<WheelStyle, Panel>();
  private readonly rolls = new WeakMap<Vehicle, number[]>();

  constructor(
    private readonly panels: Panels,
    private readonly ground: Solids,
    private readonly tracks: TyreTracks,
  ) {}

  draw(placed: Placed, look: Color, dtS: number): void {
    const { vehicle, model, pose, distance } = placed;
    const { hubs, wheelStyle } = model;
    const panel = this.models.get(wheelStyle) ?? wheelModel(wheelStyle);
    this.models.set(wheelStyle, panel);
    const rolls = this.rolls.get(vehicle) ?? [];
    this.rolls.set(vehicle, rolls);
    const [speed, condition] = [forwardSpeed(vehicle), conditionOf(vehicle)];
    const steer = vehicle.steer * (hubs.length === 2 ? FORKED_STEER : 1);
    const probes = distance < DETAIL_RANGE;
    down.set(0, -1, 0).transformDirection(pose);

    hubs.forEach((hub, index) => {
      const [x, y, z] = hub.pos;
      const spins = vehicle.wheelspin && isDriven(vehicle, hub);
      const slip = spins ? Math.sign(vehicle.throttle) * WHEELSPIN_M_S : 0;
      const rim = vehicle.handbrake && !hub.front ? 0 : speed + slip;
      const roll = (rolls[index] = (rolls[index] ?? index) + (rim * dtS) / hub.radius);

      size.setScalar(1);
      if (condition === "burnt") size.setScalar(BARE_RIM);
      else if (vehicle.flats & hub.flatBits) size.copy(FLAT);
      const radius = hub.radius * size.y;

      // With no level under it, the wheel is in the air or on another body, and stays at rest.
      const reach = hub.radius + 2 * TRAVEL_M.down;
      contact.set(x, y, z).applyMatrix4(pose);
      const gap = probes ? this.ground.distance(contact, down, reach) : reach;
      const touching = gap < reach;
      const drop = touching
        ? clamp(gap - radius, -TRAVEL_M.up, TRAVEL_M.down)
        : hub.radius - radius - sagOf(vehicle);

      const buckle = condition === "wrecked" ? (scatter(vehicle.id, index) - 0.5) * BUCKLE_RAD : 0;
      wheelPose
        .makeRotationFromEuler(turn.set(0, hub.front ? steer : 0, buckle))
        .scale(size)
        .multiply(squash.makeRotationX(roll).scale(size.set(hub.width, hub.radius, hub.radius)));
      this.panels.add(panel, wheelPose.setPosition(x, y - drop, z).premultiply(pose), look);
      this.tracks.follow(
        placed,
        index,
        touching ? contact.addScaledVector(down, gap) : undefined,
        dtS,
      );
    });
  }
}
