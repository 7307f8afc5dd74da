import {
  Color,
  IcosahedronGeometry,
  Matrix4,
  MeshLambertMaterial,
  type Object3D,
  Vector3,
} from "three";
import { Instances } from "./instances";

const MOST_PUFFS = 240;
const DRAG_PER_S = 3;
const RISE_M_PER_S = 0.6;

interface Puff {
  pos: Vector3;
  vel: Vector3;
  radius: number;
  color: Color;
  /** From 0 at its birth to 1 at its end. */
  age: number;
  lifeS: number;
}

const pose = new Matrix4();
const scale = new Vector3();

/** Puffs of dust and smoke, which swell, drift and shrink away. */
export class Dust {
  private puffs: Puff[] = [];
  private readonly instances: Instances;

  constructor(parent: Object3D) {
    const material = new MeshLambertMaterial({
      emissive: "#77736c",
      transparent: true,
      opacity: 0.34,
      depthWrite: false,
    });
    this.instances = new Instances(parent, new IcosahedronGeometry(1, 1), material);
  }

  /** Throws puffs out from a point, at up to `speed`. */
  burst(at: Vector3, count: number, speed: number, radius: number, color: Color): void {
    for (let made = 0; made < count && this.puffs.length < MOST_PUFFS; made++) {
      const vel = new Vector3()
        .randomDirection()
        .multiplyScalar(speed * (0.4 + Math.random() * 0.6));
      vel.y = Math.abs(vel.y) * 0.6;
      const size = 0.6 + Math.random() * 0.6;
      this.puffs.push({ pos: at.clone(), vel, radius: radius * size, color, age: 0, lifeS: size });
    }
  }

  clear(): void {
    this.puffs = [];
  }

  frame(dtS: number): void {
    this.instances.clear();
    this.puffs = this.puffs.filter((puff) => (puff.age += dtS / puff.lifeS) < 1);
    for (const { pos, vel, radius, color, age } of this.puffs) {
      pos.addScaledVector(vel.multiplyScalar(Math.exp(-DRAG_PER_S * dtS)), dtS);
      pos.y += RISE_M_PER_S * dtS;
      scale.setScalar(radius * Math.sin(Math.sqrt(age) * Math.PI));
      this.instances.add(
        pose
          .makeRotationY(age + radius * 50)
          .scale(scale)
          .setPosition(pos),
        color,
      );
    }
  }
}
