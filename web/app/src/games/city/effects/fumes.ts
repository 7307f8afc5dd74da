import { Color, Vector3 } from "three";
import { clamp, scatter } from "../../../math";
import { shapeOf } from "../shapes";
import type { Placed } from "../vehicles/placed";
import { conditionOf, damageOf } from "../vehicles/state";
import type { Particles } from "./particles";
import { BUBBLES, SOOT, SPARKS, SPRAY, STEAM } from "./species";
import type { Sprites } from "./sprites";
import type { Waters } from "./waters";

/** The damage from which an engine steams, and from which it gives off black smoke. */
const STEAMS_AT = 0.4;
const SMOKES_AT = 0.7;
const FIRE = [new Color("#ffc94a"), new Color("#ff7412"), new Color("#c22508")] as const;
const JET = [new Color("#4f8dff"), new Color("#ffd58a"), new Color("#ff6a14")] as const;
const TONGUES = 9;
const JET_STEPS = 10;
const [at, seat, carried] = [new Vector3(), new Vector3(), new Vector3()];
const tint = new Color();

function hueAt(hues: readonly [Color, Color, Color], share: number): Color {
  if (share < 0.4) return tint.lerpColors(hues[0], hues[1], share / 0.4);
  return tint.lerpColors(hues[1], hues[2], (share - 0.4) / 0.6);
}

/**
 * What comes off a vehicle: smoke, fire, its boost's flame, and spray. Flames follow from the clock
 * alone, so they keep up at any speed, and show in a paused replay.
 */
export class Fumes {
  constructor(
    private readonly particles: Particles,
    private readonly sprites: Sprites,
    private readonly waters: Waters,
  ) {}

  draw(placed: Placed, clockS: number, dtS: number): void {
    const { vehicle } = placed;
    if (vehicle.burning) this.burn(placed, clockS, dtS);
    else this.smoke(placed, dtS);
    if (vehicle.boosting) this.boost(placed, clockS);
    this.splash(placed, dtS);
  }

  private smoke({ vehicle, model, pose }: Placed, dtS: number): void {
    const [condition, damage] = [conditionOf(vehicle), damageOf(vehicle)];
    if (damage < STEAMS_AT || condition === "flooded") return;
    if (this.waters.surfaceOver(at.fromArray(model.engine).applyMatrix4(pose))) return;
    const isSooty = damage >= SMOKES_AT && condition !== "burnt";
    const perS = condition === "burnt" ? 3 : damage * 12;
    carried.fromArray(vehicle.vel).multiplyScalar(0.5);
    this.particles.trail(isSooty ? SOOT : STEAM, at, perS * dtS, isSooty ? 0.7 : 1, carried);
  }

  /** A fuse burns at the engine, and a wreck from end to end. */
  private burn({ vehicle, model, pose }: Placed, clockS: number, dtS: number): void {
    const { length_m, width_m, heights_m } = shapeOf(vehicle);
    const isAblaze = conditionOf(vehicle) === "burnt";
    const seats = isAblaze ? clamp(Math.round(length_m / 1.4), 1, 6) : 1;
    const size = width_m * (isAblaze ? 0.3 : 0.24) + 0.12;
    const top = Math.max(heights_m[1], heights_m[2] - 0.5);
    carried.fromArray(vehicle.vel).clampLength(0, 14);
    for (let index = 0; index < seats; index++) {
      if (isAblaze) seat.set(0, top, ((index + 0.5) / seats - 0.5) * length_m * 0.85);
      else seat.fromArray(model.engine);
      seat.applyMatrix4(pose);
      this.sprites.add(
        "light",
        seat,
        size * 4,
        FIRE[1],
        0.4 + 0.06 * Math.sin(clockS * 17 + index),
      );
      for (let tongue = 0; tongue < TONGUES; tongue++) {
        const phase = clockS * 1.6 + tongue / TONGUES + index * 0.37;
        const [age, seed] = [phase % 1, (Math.floor(phase) % 97) + tongue * 100 + index * 1000];
        const spread = size * 2 * (1 - age * 0.6);
        at.set(
          (scatter(seed, 1) - 0.5) * spread,
          age * size * 3.4,
          (scatter(seed, 2) - 0.5) * spread,
        );
        at.add(seat).addScaledVector(carried, -age * 0.14);
        const radius = size * Math.min(0.5 + age * 4, 1.35 - age * 1.1);
        this.sprites.add("flame", at, radius, hueAt(FIRE, age), 1 - age ** 3, seed);
      }
      at.copy(seat).y += size * 2.4;
      this.particles.trail(SOOT, at, (isAblaze ? 5 : 9) * dtS, size * 1.7);
      this.particles.trail(SPARKS, at, 2 * dtS, 0.5);
    }
  }

  private boost({ model, pose }: Placed, clockS: number): void {
    const length = 1.1 + 0.5 * scatter(Math.floor(clockS * 30) % 1000);
    for (const [x, y, z] of model.exhausts) {
      for (let step = JET_STEPS - 1; step >= 0; step--) {
        const share = step / JET_STEPS;
        at.set(x, y - 0.04, z - 0.12 - share * length).applyMatrix4(pose);
        const radius = 0.12 + 0.13 * Math.sin(share * Math.PI);
        this.sprites.add("flame", at, radius, hueAt(JET, share), 0.9 - share * 0.6, step + length);
      }
    }
  }

  private splash({ vehicle, model, pose }: Placed, dtS: number): void {
    const speed = carried.fromArray(vehicle.vel).length();
    const isFlooded = conditionOf(vehicle) === "flooded";
    if (speed < 1 && !isFlooded) return;
    const vigour = Math.min(speed / 10, 1);
    carried.multiplyScalar(0.6).y = 1.5 + vigour * 3;
    for (const { pos } of model.hubs) {
      const bottom = at.set(pos[0] * 1.25, 0.05, pos[2]).applyMatrix4(pose);
      const surface = this.waters.surfaceOver(bottom);
      if (!surface) continue;
      if (speed >= 1 && surface.y - bottom.y < shapeOf(vehicle).heights_m[2]) {
        this.particles.trail(SPRAY, surface, (12 + 36 * vigour) * dtS, 0.6 + vigour, carried);
      } else {
        surface.x += Math.random() - 0.5;
        surface.z += Math.random() - 0.5;
        this.particles.trail(BUBBLES, surface, 2 * dtS);
      }
    }
  }
}
