import { Color, MathUtils, Vector3 } from "three";
import type { Sprites, Stuff } from "./sprites";

/** How the particles of one kind look and move. Each pair is at birth, and at the end. */
export interface Species {
  stuff: Stuff;
  colors: readonly [Color, Color];
  radii: readonly [number, number];
  opacity: number;
  lifeS: number;
  /** The greatest speed at which one is thrown out. */
  speed: number;
  dragPerS: number;
  /** Its upward acceleration. */
  lift: number;
}

interface Particle {
  species: Species;
  pos: Vector3;
  vel: Vector3;
  scale: number;
  turn: number;
  /** From 0 at its birth to 1 at its end. */
  age: number;
  lifeS: number;
}

export const MOST_PARTICLES = 900;
/** Trails leave this many free, so that a blast is seen whatever else smokes. */
const KEPT_FOR_BURSTS = 300;
/** How bright smoke is in the dead of night. */
const NIGHT_SHADE = 0.07;
const tint = new Color();

/** Smoke, sparks, spray and the like: whatever is thrown out and then left to itself. */
export class Particles {
  private all: Particle[] = [];

  clear(): void {
    this.all = [];
  }

  /** `scale` multiplies their size and speed. */
  burst(species: Species, at: Vector3, count: number, scale = 1, carried?: Vector3): void {
    for (let made = 0; made < count && this.all.length < MOST_PARTICLES; made++) {
      const vel = new Vector3().randomDirection();
      vel.y = Math.abs(vel.y);
      vel.multiplyScalar(species.speed * scale * MathUtils.randFloat(0.3, 1));
      this.all.push({
        species,
        pos: at.clone(),
        vel: carried ? vel.add(carried) : vel,
        scale: scale * MathUtils.randFloat(0.7, 1.2),
        turn: Math.random() * 2 * Math.PI,
        age: 0,
        lifeS: species.lifeS * MathUtils.randFloat(0.7, 1.2),
      });
    }
  }

  /** Gives off this many on average, which may be a fraction of one. */
  trail(species: Species, at: Vector3, mean: number, scale = 1, carried?: Vector3): void {
    if (this.all.length >= MOST_PARTICLES - KEPT_FOR_BURSTS) return;
    this.burst(species, at, Math.floor(mean + Math.random()), scale, carried);
  }

  /** Moves them on and draws them. `dark` is from 0 to 1. */
  draw(sprites: Sprites, dtS: number, dark: number): void {
    const shade = NIGHT_SHADE ** dark;
    // Each is drawn once at least, however long the frame.
    this.all = this.all.filter((it) => it.age < 1);
    for (const it of this.all) {
      const { stuff, colors, radii, opacity, dragPerS, lift } = it.species;
      const { age } = it;
      const radius = MathUtils.lerp(radii[0], radii[1], Math.sqrt(age)) * it.scale;
      tint.lerpColors(colors[0], colors[1], age).multiplyScalar(stuff === "smoke" ? shade : 1);
      sprites.add(stuff, it.pos, radius, tint, opacity * (1 - age * age), it.turn + age);
      it.vel.multiplyScalar(Math.exp(-dragPerS * dtS)).y += lift * dtS;
      it.pos.addScaledVector(it.vel, dtS);
      it.age += dtS / it.lifeS;
    }
  }
}
