import { Vector3 } from "three";
import type { Happening } from "../happenings";
import type { Particles } from "./particles";
import { BLOOD, DEBRIS, DUST, FIREBALL, FLASH, SOOT, SPARKS, TYRE_SMOKE } from "./species";

const at = new Vector3();
const rising = new Vector3(0, 2, 0);

/** Throws out what an event is seen by. */
export function burst(particles: Particles, { name, pos, force }: Happening): void {
  at.fromArray(pos);
  switch (name) {
    case "crash":
      particles.burst(DUST, at, 2 + force * 10, 0.5 + force * 0.7);
      if (force < 0.25) break;
      particles.burst(SPARKS, at, force * 30);
      particles.burst(DEBRIS, at, force * 12, 0.5 + force * 0.5);
      break;
    case "blast": {
      const scale = 0.5 + force * 1.8;
      particles.burst({ ...SOOT, speed: 4.5 }, at, 22, scale * 1.5, rising);
      particles.burst(FIREBALL, at, 36, scale, rising);
      particles.burst(DEBRIS, at, 24, 1 + scale);
      particles.burst(SPARKS, at, 40, 1 + scale);
      particles.burst(FLASH, at, 2, scale * 4);
      break;
    }
    case "thud":
      particles.burst(DUST, at, 3 + force * 6, 0.35 + force * 0.3);
      break;
    case "wound":
      particles.burst(BLOOD, at, 8);
      break;
    case "respray":
      particles.burst({ ...TYRE_SMOKE, speed: 3 }, at, 24, 1.8);
      break;
    case "pop":
      particles.burst(TYRE_SMOKE, at, 6, 0.8, rising);
      particles.burst(DEBRIS, at, 7, 0.7);
      break;
    case "snap":
      particles.burst(DUST, at, 5, 0.6);
      particles.burst(SPARKS, at, 16, 0.8);
      break;
  }
}
