import { Color, DirectionalLight, Fog, HemisphereLight, type Scene, Vector3 } from "three";

const SKY = "#a9d6f5";
const TO_SUN = new Vector3(-22, 40, -16);
/** How far from the player shadows fall. */
const SHADOW_M = 26;
const SHADOW_PX = 2048;

/** The sky and the sun. */
export class Daylight {
  private readonly sun = new DirectionalLight("#fff3dd", 2.1);

  constructor(scene: Scene) {
    const { sun } = this;
    scene.background = new Color(SKY);
    scene.fog = new Fog(SKY, 50, 220);
    scene.add(new HemisphereLight("#dcecff", "#9a9378", 1.5), sun, sun.target);
    sun.castShadow = true;
    sun.position.copy(TO_SUN);
    sun.shadow.mapSize.setScalar(SHADOW_PX);
    sun.shadow.normalBias = 0.04;
    sun.shadow.radius = 2;
    const [far, near] = [SHADOW_M, -SHADOW_M];
    Object.assign(sun.shadow.camera, { left: near, right: far, bottom: near, top: far, far: 120 });
  }

  /** Moves the shadows' area by whole texels, so that their edges do not crawl. */
  follow(point: Vector3): void {
    const { target, position, shadow } = this.sun;
    const turn = shadow.camera.quaternion;
    const texelM = (2 * SHADOW_M) / SHADOW_PX;
    target.position.copy(point).applyQuaternion(turn.clone().invert());
    target.position.divideScalar(texelM).round().multiplyScalar(texelM).applyQuaternion(turn);
    position.copy(target.position).add(TO_SUN);
  }
}
