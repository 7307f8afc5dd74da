import type { Vector } from "@tickhost/sdk";
import { BoxGeometry, Group, MathUtils, Mesh, Vector3 } from "three";
import { span } from "./anchors";
import { seatColor } from "./page/seat-colors";
import { paint, withShadows } from "./paints";
import type { Player } from "./types";

const CUBE = new BoxGeometry();
const SKINS = ["#f2c49b", "#a86e48", "#e0a878", "#74492f", "#f7d5b8"];
const TROUSERS = "#34435f";
const DARK = "#1e1a1c";

const HIP_Y = 0.84;
const ARM_M = 0.6;
/** Arms stretch, so that the hands stay on a load that lags. */
const LONGEST_ARM_M = 1.5;
const STRIDE_RADIANS_PER_M = 3.4;
const FULL_SWING_M_PER_S = 4;

interface Side {
  /** 1 on the left, which is +X. */
  sign: number;
  leg: Group;
  arm: Group;
  shoulder: Vector3;
}

/** A mover 1.8 m tall, with the origin at the feet and the face towards +Z. */
export class Person extends Group {
  private readonly sides: Side[];
  private readonly held = new Vector3();
  private stride = 0;
  private swing = 0;
  private reaching = 0;

  constructor(seat: number) {
    super();
    const [shirt, skin] = [seatColor(seat), SKINS[seat % SKINS.length]!];
    this.add(
      block([0, 0.88, 0], [0.42, 0.16, 0.25], TROUSERS),
      block([0, 1.21, 0], [0.46, 0.52, 0.28], shirt),
      block([0, 1.61, 0], [0.27, 0.28, 0.27], skin),
      block([0, 1.76, 0], [0.29, 0.09, 0.29], shirt),
      block([0, 1.73, 0.2], [0.27, 0.03, 0.14], shirt),
    );
    this.sides = [1, -1].map((sign) => {
      const leg = new Group().add(
        block([0, -0.37, 0], [0.17, 0.74, 0.19], TROUSERS),
        block([0, 0.05 - HIP_Y, 0.04], [0.18, 0.1, 0.29], DARK),
      );
      leg.position.set(sign * 0.115, HIP_Y, 0);
      const arm = new Group().add(
        block([0, 0, 0.2], [0.14, 0.14, 0.5], shirt),
        block([0, 0, 0.72], [0.11, 0.11, 0.56], skin),
      );
      this.add(leg, arm, block([sign * 0.06, 1.64, 0.135], [0.04, 0.05, 0.01], DARK));
      return { sign, leg, arm, shoulder: new Vector3(sign * 0.3, 1.4, 0) };
    });
    withShadows(this);
  }

  /** `grip` is the held point in the world. */
  pose({ pos, yaw, wish, grounded }: Player, grip: Vector3 | undefined, dtS: number): void {
    this.position.fromArray(pos);
    this.rotation.y = yaw;
    if (grip) this.worldToLocal(this.held.copy(grip));

    const speed = Math.hypot(wish[0], wish[2]);
    const swing = grounded ? Math.min(Math.sqrt(speed / FULL_SWING_M_PER_S), 1) * 0.7 : 0.5;
    if (grounded) this.stride += speed * STRIDE_RADIANS_PER_M * dtS;
    this.swing = MathUtils.damp(this.swing, swing, 12, dtS);
    this.reaching = MathUtils.damp(this.reaching, grip ? 1 : 0, 18, dtS);

    for (const { sign, leg, arm, shoulder } of this.sides) {
      const angle = sign * this.swing * Math.sin(this.stride);
      leg.rotation.x = angle;
      const hanging = new Vector3(sign * (grounded ? 0.1 : 0.8), -Math.cos(angle), Math.sin(angle));
      const holding = new Vector3(sign * 0.15, 0, 0).add(this.held).sub(shoulder);
      const along = hanging.setLength(ARM_M).lerp(holding, this.reaching);
      span(arm, shoulder, along.clampLength(0, LONGEST_ARM_M).add(shoulder));
    }
  }
}

function block(centre: Vector, size: Vector, color: string): Mesh {
  const mesh = new Mesh(CUBE, paint(color));
  mesh.position.fromArray(centre);
  mesh.scale.fromArray(size);
  return mesh;
}
