import { distance } from "../motion.js";
import { clamp, wrap } from "../physics/law.js";
import type { Point } from "../scene.js";
import type { Client, Player, Vehicle } from "./sdk.js";

const CRUISE_M_S = 12;
/** After this long at a standstill, it tries another way for as long. */
const STUCK_MS = 1500;
const PRESS_MS = 1000;

const speed = (vehicle: Vehicle) => Math.hypot(...vehicle.vel);
const bearing = (from: Point, to: Point) => Math.atan2(to[0] - from[0], to[2] - from[2]);

function nearest(to: Point, vehicles: Vehicle[]): Vehicle | undefined {
  return vehicles.toSorted((a, b) => distance(a.pos, to) - distance(b.pos, to))[0];
}

/** Plays the city: it takes the nearest free car, and drives at the nearest traffic. */
export class Driver {
  /** The speed of its car, while it is in one. */
  speedMS: number | undefined;
  private pressedMs = -Infinity;
  private moved = { ms: 0, pos: [0, 0, 0] as Point };

  constructor(private readonly client: Client) {}

  frame(nowMs: number): void {
    const entities = this.client.draw();
    const self = entities.get(this.client.focus);
    if (self?.kind !== "player") return;
    const vehicles = [...entities.values()].filter((it) => it.kind === "vehicle");
    const car = self.stance === "seated" ? vehicles.find((it) => it.id === self.ride) : undefined;
    const { pos } = car ?? self;
    const stillMs = nowMs - this.moved.ms;
    if (stillMs > 2 * STUCK_MS || (stillMs < STUCK_MS && distance(pos, this.moved.pos) > 1)) {
      this.moved = { ms: nowMs, pos: [...pos] };
    }
    const stuck = nowMs - this.moved.ms > STUCK_MS;
    this.speedMS = car && speed(car);
    if (car) this.drive(car, vehicles, stuck);
    else this.walk(self, vehicles, stuck, nowMs);
  }

  private walk(self: Player, vehicles: Vehicle[], stuck: boolean, nowMs: number): void {
    if (self.stance !== "foot" || nowMs - this.pressedMs < PRESS_MS)
      return this.client.setInput({});
    if (self.prompt === "get_in") {
      this.pressedMs = nowMs;
      return this.client.press("interact");
    }
    const free = vehicles.filter((it) => !it.driver && !it.locked && it.condition === "sound");
    const yaw = bearing(self.pos, nearest(self.pos, free)?.pos ?? self.pos) + (stuck ? 2 : 0);
    this.client.setInput({ move_x: Math.sin(yaw), move_z: Math.cos(yaw), run: true });
  }

  private drive(car: Vehicle, vehicles: Vehicle[], stuck: boolean): void {
    const traffic = vehicles.filter((it) => it !== car && speed(it) > 1);
    const [x, y, z, w] = car.rot;
    const yaw = Math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y));
    const target = nearest(car.pos, traffic);
    const steer = target ? clamp(wrap(bearing(car.pos, target.pos) - yaw) * 2, 1) : 0;
    const throttle = clamp(CRUISE_M_S - speed(car), 1);
    this.client.setInput(stuck ? { steer: -steer, throttle: -1 } : { steer, throttle });
  }
}
