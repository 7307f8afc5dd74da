import {
  BoxGeometry,
  ConeGeometry,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  OctahedronGeometry,
  TorusGeometry,
} from "three";
import { easing } from "../../../math";
import { ROLE_COLORS } from "../party";
import type { Raider, Role } from "../types";
import { glowing, matte, part } from "./parts";

export const RAIDER_HEIGHT = 2.2;
const DEAD = "#5b6275";

/** A raider, whose outline tells their role. It faces +z. */
export class RaiderModel extends Group {
  private readonly body = new Group();
  private readonly cloth;
  private readonly legs: Group[];
  private stride = 0;
  private pace = 0;
  private slump = 0;

  constructor(private readonly role: Role) {
    super();
    const { body } = this;
    const cloth = (this.cloth = matte(ROLE_COLORS[role]));
    const [steel, dark] = [matte("#dfe6f5"), matte("#252b40")];
    const girth = role === "tank" ? 1.25 : 1;
    part(body, new CylinderGeometry(0.4 * girth, 0.28 * girth, 0.85, 7), cloth, [0, 1.12, 0]);
    part(body, new IcosahedronGeometry(0.3, 1), matte("#f2d3b5"), [0, 1.82, 0.03]);
    part(body, new BoxGeometry(0.42, 0.1, 0.14), dark, [0, 1.86, 0.27]);
    this.legs = [-1, 1].map((side) => {
      const hip = new Group();
      hip.position.set(side * 0.17, 0.72, 0);
      part(hip, new BoxGeometry(0.22, 0.72, 0.24), dark, [0, -0.36, 0]);
      body.add(hip);
      return hip;
    });

    if (role === "tank") {
      part(
        body,
        new CylinderGeometry(0.52, 0.52, 0.1, 6).rotateX(Math.PI / 2),
        steel,
        [0.32, 1.05, 0.52],
      );
      part(body, new OctahedronGeometry(0.22), cloth, [0.32, 1.05, 0.58]);
      part(body, new BoxGeometry(1.35, 0.26, 0.5), cloth, [0, 1.5, 0]);
      part(body, new ConeGeometry(0.33, 0.3, 7), steel, [0, 2.1, 0]);
    } else if (role === "healer") {
      part(body, new ConeGeometry(0.56, 1.1, 7), cloth, [0, 0.75, 0]);
      part(
        body,
        new TorusGeometry(0.3, 0.05, 4, 12).rotateX(Math.PI / 2),
        glowing("#eafff0"),
        [0, 2.2, 0],
      );
      part(body, new CylinderGeometry(0.04, 0.04, 1.8, 4), steel, [-0.52, 1, 0.3]);
      part(body, new OctahedronGeometry(0.19), glowing("#b8ffd2"), [-0.52, 2, 0.3]);
    } else {
      part(body, new ConeGeometry(0.38, 0.55, 6), cloth, [0, 2.14, -0.05]);
      for (const side of [-1, 1]) {
        part(body, new ConeGeometry(0.1, 1.1, 4).rotateX(1.3), steel, [side * 0.48, 1.1, 0.5]);
      }
    }
    this.add(body);
  }

  /** After a `cut` it takes its pose at once. */
  pose({ pos, yaw, control }: Raider, dtS: number, cut: boolean): void {
    const { body, position } = this;
    const moved = cut ? 0 : Math.min(Math.hypot(pos[0] - position.x, pos[2] - position.z), 2);
    const isDead = control === "dead";
    const runs = moved > 0.5 * dtS && control !== "pushed" && !isDead;
    this.stride += moved * 2.2;
    this.pace += (Number(runs) - this.pace) * easing(14, dtS);
    this.slump += (Number(isDead) - this.slump) * (cut ? 1 : easing(9, dtS));
    position.set(...pos);
    this.rotation.y = yaw;
    // Whoever fell off is gone.
    this.visible = !(isDead && pos[1] < -1);
    this.cloth.color.set(isDead ? DEAD : ROLE_COLORS[this.role]);

    const swing = pos[1] !== 0 ? 0.7 : Math.sin(this.stride) * 0.8 * this.pace;
    this.legs.forEach((leg, index) => (leg.rotation.x = index === 0 ? swing : -swing));
    const tumble = control === "falling" ? pos[1] * 0.5 : control === "pushed" ? -0.5 : 0;
    body.rotation.x = 0.16 * this.pace + tumble - (this.slump * Math.PI) / 2;
    body.position.set(
      0,
      Math.abs(Math.cos(this.stride)) * 0.08 * this.pace + 0.3 * this.slump,
      this.slump,
    );
  }
}
