import type { Vector } from "@tickhost/sdk";
import {
  AdditiveBlending,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Matrix4,
  MeshBasicMaterial,
  type Object3D,
  RingGeometry,
  Vector3,
} from "three";
import { clamp } from "../../../math";
import { Dust } from "../../../render/dust";
import { Instances } from "../../../render/instances";
import type { WildsEvent } from "../types";

const MOST_GLOWS = 160;
const SPRAY = new Color("#f2fbff");
const DIRT = new Color("#d8c49c");

/** A shape of light that changes its size, and fades. */
interface Style {
  shape: "ring" | "beam";
  color: Color;
  lifeS: number;
  /** At its birth, and at its end. */
  radii: readonly [number, number];
}

const ARRIVING = new Color("#58d8ff");
const LEAVING = new Color("#ffa03c");
const STYLES = {
  ripple: { shape: "ring", color: new Color("#5c6a70"), lifeS: 1.3, radii: [0.3, 1.3] },
  splash: { shape: "ring", color: new Color("#c8d8e0"), lifeS: 1.1, radii: [0.4, 2.6] },
  deployRing: { shape: "ring", color: ARRIVING, lifeS: 0.7, radii: [0.3, 1.5] },
  deployBeam: { shape: "beam", color: ARRIVING, lifeS: 0.8, radii: [0.45, 0.65] },
  recallRing: { shape: "ring", color: LEAVING, lifeS: 0.6, radii: [1.3, 0.1] },
  recallBeam: { shape: "beam", color: LEAVING, lifeS: 0.7, radii: [0.6, 0.05] },
} satisfies Record<string, Style>;

interface Glow {
  style: Style;
  pos: Vector;
  /** From 0 at its birth to 1 at its end. */
  age: number;
}

const pose = new Matrix4();
const point = new Vector3();
const tint = new Color();

function lightMaterial(vertexColors: boolean): MeshBasicMaterial {
  return new MeshBasicMaterial({
    vertexColors,
    blending: AdditiveBlending,
    transparent: true,
    depthWrite: false,
    fog: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
}

/** A tube of radius 1 that fades out towards its top. */
function beamModel(): BufferGeometry {
  const tube = new CylinderGeometry(1, 1, 2.6, 14, 1, true).translate(0, 1.3, 0);
  const corners = tube.getAttribute("position");
  const light = Array.from({ length: corners.count * 3 }, (_, at) =>
    corners.getY(Math.floor(at / 3)) < 1 ? 0.22 : 0,
  );
  return tube.setAttribute("color", new Float32BufferAttribute(light, 3));
}

/** Splashes, ripples, dust, and the light in which pets come and go. */
export class Effects {
  private readonly dust: Dust;
  private readonly shapes: Record<Style["shape"], Instances>;
  private glows: Glow[] = [];

  constructor(
    parent: Object3D,
    private readonly waterY: number,
  ) {
    const ring = new RingGeometry(0.88, 1, 24).rotateX(-Math.PI / 2).translate(0, 0.05, 0);
    this.dust = new Dust(parent);
    this.shapes = {
      ring: new Instances(parent, ring, lightMaterial(false)),
      beam: new Instances(parent, beamModel(), lightMaterial(true)),
    };
  }

  /** An old recording's event may have other fields. */
  play({ splash, deployed, recalled, knock }: WildsEvent): void {
    if (Array.isArray(splash?.pos)) {
      const surface: Vector = [splash.pos[0], this.waterY, splash.pos[2]];
      this.shine(surface, STYLES.splash, STYLES.ripple);
      this.dust.burst(point.fromArray(surface), 14, 5, 0.26, SPRAY);
    }
    if (Array.isArray(deployed?.pos))
      this.shine(deployed.pos, STYLES.deployRing, STYLES.deployBeam);
    if (Array.isArray(recalled?.pos))
      this.shine(recalled.pos, STYLES.recallRing, STYLES.recallBeam);
    if (Array.isArray(knock?.pos)) {
      const force = clamp((knock.strength || 0) / 10, 0.1, 1);
      this.dust.burst(point.fromArray(knock.pos), 2 + force * 8, 1 + force * 3, 0.25, DIRT);
    }
  }

  /** Now and then ripples the water around a body that is in it, or sends up its bubbles. */
  stir([x, y, z]: Vector, height: number, speed: number, dtS: number): void {
    if (y > this.waterY - 0.05 || Math.random() > (1 + speed) * dtS) return;
    if (y + height > this.waterY) this.shine([x, this.waterY, z], STYLES.ripple);
    else this.dust.burst(point.set(x, y + height, z), 1, 0.6, 0.09, SPRAY);
  }

  clear(): void {
    this.dust.clear();
    this.glows = [];
  }

  frame(dtS: number): void {
    this.dust.frame(dtS);
    for (const shape of Object.values(this.shapes)) shape.clear();
    this.glows = this.glows.filter((glow) => (glow.age += dtS / glow.style.lifeS) < 1);
    for (const { style, pos, age } of this.glows) {
      const [from, to] = style.radii;
      const radius = from + (to - from) * Math.sqrt(age);
      pose.makeScale(radius, 1, radius).setPosition(...pos);
      this.shapes[style.shape].add(pose, tint.copy(style.color).multiplyScalar((1 - age) ** 2));
    }
  }

  private shine(pos: Vector, ...styles: Style[]): void {
    if (this.glows.length >= MOST_GLOWS) return;
    for (const style of styles) this.glows.push({ style, pos, age: 0 });
  }
}
