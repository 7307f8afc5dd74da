import type { Vector } from "@tickhost/sdk";
import { element, setText } from "../../../ui/dom";
import { glyph } from "../../../ui/glyph";
import type { Viewpoint } from "./markers";

const ARROW = "M12 3 19 20l-7-4-7 4Z";
/** Coarse, so that most frames restyle nothing. */
const STEP_DEG = 5;

/** Such as `35 m` or `1.2 km`. */
function distanceText(metres: number): string {
  const whole = Math.round(metres);
  return whole < 1000 ? `${whole} m` : `${(metres / 1000).toFixed(1)} km`;
}

/** An arrow and a distance to a place. Up is the way that the camera faces. */
export class Bearing {
  private readonly arrow = glyph(ARROW);
  private readonly text = element("span");
  readonly root = element("span", { className: "bearing" }, this.text, this.arrow);

  show(to: Vector | undefined, { pos, cameraYaw }: Viewpoint): void {
    this.root.classList.toggle("unknown", !to);
    if (!to) return;
    const [x, z] = [to[0] - pos[0], to[2] - pos[2]];
    setText(this.text, distanceText(Math.hypot(x, z)));
    const degrees = ((cameraYaw - Math.atan2(x, z)) * 180) / Math.PI;
    const turn = `${Math.round(degrees / STEP_DEG) * STEP_DEG}deg`;
    if (this.arrow.style.rotate !== turn) this.arrow.style.rotate = turn;
  }
}
