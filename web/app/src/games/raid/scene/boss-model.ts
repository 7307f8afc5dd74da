import {
  BoxGeometry,
  ConeGeometry,
  DodecahedronGeometry,
  Group,
  IcosahedronGeometry,
  type Material,
  OctahedronGeometry,
  SphereGeometry,
  TorusGeometry,
} from "three";
import { cycle } from "../../../math";
import type { Encounter } from "../encounter";
import type { Boss } from "../types";
import { glowing, matte, part } from "./parts";

/** In a model's own units, where its radius is 1. */
const HEIGHT = 2.3;
/** A larger boss would hide the floor, so only its ring grows. */
const LARGEST = 3.2;

/** Fills a body, which faces +z, and a halo that spins about it. */
type Build = (body: Group, halo: Group, skin: Material, glow: Material) => void;

const around = (count: number, each: (x: number, z: number, angle: number) => void) => {
  for (let index = 0; index < count; index++) {
    const angle = (2 * Math.PI * index) / count;
    each(Math.sin(angle), Math.cos(angle), angle);
  }
};

const golem: Build = (body, halo, skin, glow) => {
  part(body, new DodecahedronGeometry(0.62).scale(1.1, 1.1, 0.85), skin, [0, 1.05, 0]);
  part(body, new OctahedronGeometry(0.26), glow, [0, 1.12, 0.48]);
  part(body, new BoxGeometry(0.44, 0.38, 0.44), skin, [0, 1.82, 0.18]);
  part(body, new BoxGeometry(0.34, 0.09, 0.06), glow, [0, 1.86, 0.41]);
  for (const side of [-1, 1]) {
    part(body, new DodecahedronGeometry(0.32), skin, [side * 0.72, 1.48, 0]);
    part(body, new DodecahedronGeometry(0.29), skin, [side * 0.84, 0.7, 0.3]);
    part(body, new ConeGeometry(0.11, 0.5, 4).rotateZ(-side * 0.4), glow, [side * 0.84, 1.92, 0]);
  }
  around(5, (x, z) => part(halo, new OctahedronGeometry(0.09), glow, [x * 0.55, 0.25, z * 0.55]));
};

const siren: Build = (body, halo, skin, glow) => {
  part(body, new ConeGeometry(0.6, 1.45, 7), skin, [0, 0.8, 0]);
  part(body, new OctahedronGeometry(0.36).scale(1.2, 1, 0.7), skin, [0, 1.42, 0]);
  part(body, new IcosahedronGeometry(0.21, 1), glow, [0, 1.9, 0.08]);
  part(body, new OctahedronGeometry(0.13), glow, [0, 1.42, 0.3]);
  for (const side of [-1, 1]) {
    for (const lean of [0.45, 0.9, 1.35]) {
      const fin = new ConeGeometry(0.13, 1.05, 3).translate(0, 0.65, 0).rotateZ(side * lean);
      part(body, fin, lean === 0.9 ? glow : skin, [0, 1.35, -0.25]);
    }
  }
  around(6, (x, z) =>
    part(halo, new SphereGeometry(0.08, 6, 4), glow, [x * 0.8, 0.55 + x * 0.2, z * 0.8]),
  );
};

const engine: Build = (body, halo, skin, glow) => {
  part(body, new IcosahedronGeometry(0.42, 1), glow, [0, 1.25, 0]);
  part(body, new ConeGeometry(0.2, 0.55, 4).rotateX(Math.PI / 2), skin, [0, 1.25, 0.58]);
  part(body, new ConeGeometry(0.34, 0.6, 6).rotateX(Math.PI), skin, [0, 0.4, 0]);
  around(3, (x, z, angle) => {
    const radius = 0.68 + angle * 0.07;
    const hoop = new TorusGeometry(radius, 0.045, 4, 28).rotateX(0.9).rotateY(angle);
    part(halo, hoop, skin, [0, 1.25, 0]);
    part(halo, new IcosahedronGeometry(0.12), glow, [z * radius, 1.25, -x * radius]);
  });
};

const crystal: Build = (body, halo, skin, glow) => {
  part(body, new OctahedronGeometry(0.6).scale(1, 1.75, 1), skin, [0, 1.2, 0]);
  part(body, new OctahedronGeometry(0.2).scale(1.4, 1, 1), glow, [0, 1.35, 0.45]);
  around(5, (x, z) =>
    part(halo, new OctahedronGeometry(0.13).scale(1, 3, 1), glow, [x * 0.85, 1, z * 0.85]),
  );
};

export interface BossLook {
  build: Build;
  skin: string;
  glow: string;
}

const LOOKS: BossLook[] = [
  { build: engine, skin: "#c9a55a", glow: "#fff0b8" },
  { build: crystal, skin: "#7560c4", glow: "#f0b8ff" },
  { build: siren, skin: "#3d93a8", glow: "#9cf3ff" },
  { build: golem, skin: "#8a6558", glow: "#ffb054" },
];

/** An encounter's name picks its first boss's look, and the others take the looks after it. */
export function lookOf({ name }: Encounter, index: number): BossLook {
  const hash = [...name].reduce((sum, it) => (sum * 33 + (it.codePointAt(0) ?? 0)) % 65_521, 0);
  return cycle(LOOKS, hash + index);
}

export class BossModel extends Group {
  readonly height: number;
  private readonly body = new Group();
  private readonly halo = new Group();

  constructor(
    readonly look: BossLook,
    radius: number,
  ) {
    super();
    look.build(this.body, this.halo, matte(look.skin), glowing(look.glow));
    this.add(this.body, this.halo);
    this.scale.setScalar(Math.min(Math.max(radius, 0.5), LARGEST));
    this.height = HEIGHT * this.scale.y;
  }

  /** `casting` is how far its cast has come, or 0. */
  pose({ pos, yaw }: Boss, timeS: number, casting: number): void {
    this.position.set(...pos);
    this.body.rotation.y = yaw;
    this.body.position.y = 0.05 * Math.sin(timeS * 1.7) + 0.12 * casting;
    this.halo.rotation.y = timeS * 0.8 + casting ** 2 * 2 * Math.PI;
  }
}
