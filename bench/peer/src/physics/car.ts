import * as RAPIER from "@dimforge/rapier3d-compat";
import type { Point, Route, Scene } from "../scene.js";
import { clamp, Follower } from "./law.js";
import { yawRotation } from "./scenery.js";

const WHEEL_RADIUS_M = 0.33;

const pos = { x: 0, y: 0, z: 0 };
const rot = { x: 0, y: 0, z: 0, w: 1 };

function vector([x, y, z]: Point, scale = 1): RAPIER.Vector {
  return { x: x * scale, y: y * scale, z: z * scale };
}

/** Rapier's ray-cast vehicle, with the body, the springs and the pedals of the engine's car. */
export class Car {
  readonly body: RAPIER.RigidBody;
  private readonly vehicle: RAPIER.DynamicRayCastVehicleController;
  private readonly follower: Follower;
  private readonly build: Scene["car"];
  private steeringRad = 0;
  private engineN = 0;
  private brakeNS = 0;

  constructor(world: RAPIER.World, scene: Scene, route: Route) {
    const build = (this.build = scene.car);
    const [x, y, z] = route.start;
    const inertia = vector(build.inertia_m2, build.mass_kg);
    const centre = vector(build.centre_of_mass);
    this.follower = new Follower(route, scene.law);
    this.body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(x, y + build.ride_height_m, z)
        .setRotation(yawRotation(route.start_yaw))
        .setAdditionalMassProperties(build.mass_kg, centre, inertia, yawRotation(0))
        .setAngularDamping(build.spin_damping_per_s),
    );
    for (const { offset, half } of build.parts) {
      const part = RAPIER.ColliderDesc.cuboid(...half).setTranslation(...offset);
      world.createCollider(part.setDensity(0), this.body);
    }

    this.vehicle = world.createVehicleController(this.body);
    this.vehicle.setIndexForwardAxis = 2;
    const pulse = build.suspension_hz * 2 * Math.PI;
    const restM = build.ride_height_m + 9.81 / pulse ** 2 - WHEEL_RADIUS_M;
    const damping = (build.damping_ratio * pulse) / 2;
    for (let wheel = 0; wheel < 4; wheel++) {
      const front = wheel < 2;
      const mount = vector([
        wheel % 2 ? -build.half_track_m : build.half_track_m,
        0,
        front ? build.half_wheelbase_m : -build.half_wheelbase_m,
      ]);
      this.vehicle.addWheel(mount, vector([0, -1, 0]), vector([-1, 0, 0]), restM, WHEEL_RADIUS_M);
      this.vehicle.setWheelSuspensionStiffness(wheel, pulse ** 2 / 4);
      this.vehicle.setWheelSuspensionCompression(wheel, damping);
      this.vehicle.setWheelSuspensionRelaxation(wheel, damping);
      this.vehicle.setWheelMaxSuspensionForce(wheel, build.mass_kg * 9.81 * 2);
      this.vehicle.setWheelFrictionSlip(wheel, build.grip[front ? 0 : 1]);
    }
  }

  drive(tickS: number): void {
    const { build, vehicle, follower } = this;
    this.body.translation(pos);
    const { x, y, z, w } = this.body.rotation(rot);
    const yaw = Math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y));
    follower.drive(pos, yaw, Math.abs(vehicle.currentVehicleSpeed()));

    const lock = build.steering_lock_rad;
    const turn = follower.steer * lock - this.steeringRad;
    this.steeringRad += clamp(turn, (lock / build.steering_time_s) * tickS);
    vehicle.setWheelSteering(0, this.steeringRad);
    vehicle.setWheelSteering(1, this.steeringRad);

    // Each call crosses into WASM, so a pedal that stays up is not set again.
    const pedalKg = (follower.throttle * build.mass_kg) / 4;
    const engineN = Math.max(pedalKg, 0) * build.acceleration_m_s2;
    const brakeNS = Math.max(-pedalKg, 0) * build.braking_m_s2 * tickS;
    for (let wheel = 0; wheel < 4; wheel++) {
      if (engineN !== this.engineN) vehicle.setWheelEngineForce(wheel, engineN);
      if (brakeNS !== this.brakeNS) vehicle.setWheelBrake(wheel, brakeNS);
    }
    this.engineN = engineN;
    this.brakeNS = brakeNS;
    vehicle.updateVehicle(tickS);
  }

  place(): Point {
    const { x, y, z } = this.body.translation(pos);
    return [x, y, z];
  }
}
