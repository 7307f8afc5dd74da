import {
  Color,
  Euler,
  Matrix4,
  MeshBasicMaterial,
  MeshPhongMaterial,
  type Object3D,
  Vector3,
} from "three";
import type { Solids } from "../../level/solids";
import { clamp } from "../../math";
import { Instances } from "../../render/instances";
import type { VehicleModel } from "./models/vehicle-model";
import { paintColor } from "./palette";
import { bodyPose, forwardSpeed } from "./poses";
import type { Vehicle } from "./types";
import type { TyreTracks } from "./tyre-tracks";

/** How far a drawn wheel moves up or down to meet the ground. */
const WHEEL_TRAVEL = 0.14;
/** Beyond this, nobody could tell whether a wheel meets the ground. */
const DETAIL_RANGE = 90;
const LAMP = { off: new Color("#b4b8bd"), on: new Color("#ffffff") };
const TAIL = {
  parked: new Color("#7a1418"),
  driven: new Color("#b81a1c"),
  braking: new Color("#ff4433"),
};

interface Wheel {
  roll: number;
  trackEnd: Vector3 | undefined;
}

const [pose, wheelPose] = [new Matrix4(), new Matrix4()];
const [contact, down] = [new Vector3(), new Vector3()];
const turn = new Euler(0, 0, 0, "YXZ");

/** Draws every vehicle of one model. */
export class Vehicles {
  private readonly parts;
  private wheels = new WeakMap<Vehicle, Wheel[]>();

  constructor(
    parent: Object3D,
    private readonly model: VehicleModel,
    private readonly ground: Solids,
    private readonly tracks: TyreTracks,
  ) {
    const paint = new MeshPhongMaterial({ vertexColors: true, shininess: 50, specular: "#555555" });
    const glass = new MeshPhongMaterial({
      color: "#6fa5c9",
      shininess: 90,
      specular: "#ffffff",
      transparent: true,
      opacity: 0.26,
      depthWrite: false,
    });
    const lamp = new MeshBasicMaterial({ vertexColors: true });
    this.parts = {
      body: new Instances(parent, model.body, paint),
      trim: new Instances(parent, model.trim),
      glass: new Instances(parent, model.glass, glass),
      headlights: new Instances(parent, model.headlights, lamp),
      brakeLights: new Instances(parent, model.brakeLights, lamp),
      reverseLights: new Instances(parent, model.reverseLights, lamp),
      wheel: new Instances(parent, model.wheel),
    };
  }

  clear(): void {
    for (const part of Object.values(this.parts)) part.clear();
  }

  wipeTracks(): void {
    this.wheels = new WeakMap();
    this.tracks.clear();
  }

  /** `distance` is from the camera. */
  draw(vehicle: Vehicle, distance: number, dtS: number): void {
    const { parts } = this;
    const speed = forwardSpeed(vehicle);
    const driven = vehicle.driver !== 0;
    const braking = vehicle.handbrake || vehicle.throttle * speed < -0.3;
    const reversing = vehicle.throttle < 0 && speed < 0;
    bodyPose(vehicle, pose);
    parts.body.add(pose, paintColor(vehicle.paint).color);
    parts.trim.add(pose);
    parts.glass.add(pose);
    parts.headlights.add(pose, driven ? LAMP.on : LAMP.off);
    parts.brakeLights.add(pose, !driven ? TAIL.parked : braking ? TAIL.braking : TAIL.driven);
    parts.reverseLights.add(pose, reversing ? LAMP.on : LAMP.off);
    this.drawWheels(vehicle, speed * dtS, distance < DETAIL_RANGE);
  }

  private drawWheels(vehicle: Vehicle, travelled: number, detailed: boolean): void {
    const { hubs, wheelRadius } = this.model;
    const wheels = this.wheels.get(vehicle) ?? hubs.map(() => ({ roll: 0, trackEnd: undefined }));
    this.wheels.set(vehicle, wheels);
    down.set(0, -1, 0).transformDirection(pose);

    hubs.forEach(({ pos: [x, y, z], steers }, index) => {
      const wheel = wheels[index]!;
      if (steers || !vehicle.handbrake) wheel.roll += travelled / wheelRadius;

      // With no level under it, the wheel is in the air or on another body, and stays at rest.
      const reach = wheelRadius + 2 * WHEEL_TRAVEL;
      contact.set(x, y, z).applyMatrix4(pose);
      const gap = detailed ? this.ground.distance(contact, down, reach) : reach;
      const touching = gap < reach;
      const drop = touching ? clamp(gap - wheelRadius, -WHEEL_TRAVEL, WHEEL_TRAVEL) : 0;
      wheelPose.makeRotationFromEuler(turn.set(wheel.roll, steers ? vehicle.steer : 0, 0));
      this.parts.wheel.add(wheelPose.setPosition(x, y - drop, z).premultiply(pose));

      const sliding = vehicle.skid && touching && !steers;
      contact.addScaledVector(down, gap);
      wheel.trackEnd = sliding ? this.tracks.extend(wheel.trackEnd, contact) : undefined;
    });
  }
}
