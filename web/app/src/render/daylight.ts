import {
  type Camera,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Quaternion,
  type Scene,
  Vector3,
} from "three";
import { clamp } from "../math";
import { HAZE, Sky } from "./sky";

const TOWARDS_SUN = new Vector3(0.62, 0.6, -0.5).normalize();
/** Half the width of the square in which shadows fall. */
const SHADOW_REACH = 70;
const SHADOW_TEXELS = 3072;
const SUN_DISTANCE = 220;

/** A warm afternoon: the sky, the fog, the light, and shadows around the camera. */
export class Daylight {
  private readonly sun = new DirectionalLight("#ffe2b5", 2.45);
  private readonly sky = new Sky(TOWARDS_SUN);
  private readonly fog: Fog;
  private readonly sunFrame = new Quaternion();
  private readonly fromSunFrame = new Quaternion();

  /** `span` is the width of the level. The fog is thinner in a large one. */
  constructor(scene: Scene, span: number) {
    this.fog = scene.fog = new Fog(HAZE, 30, clamp(span * 1.1, 750, 2400));
    const { shadow } = this.sun;
    this.sun.castShadow = true;
    shadow.mapSize.setScalar(SHADOW_TEXELS);
    shadow.camera.left = shadow.camera.bottom = -SHADOW_REACH;
    shadow.camera.right = shadow.camera.top = SHADOW_REACH;
    shadow.camera.far = SUN_DISTANCE * 2;
    shadow.bias = -0.00025;
    shadow.normalBias = 0.04;
    shadow.radius = 1.5;
    shadow.camera.position.copy(TOWARDS_SUN);
    shadow.camera.lookAt(0, 0, 0);
    this.fromSunFrame.copy(shadow.camera.quaternion);
    this.sunFrame.copy(this.fromSunFrame).invert();
    this.sun.position.copy(TOWARDS_SUN);
    // Light from the far side of the sky gives shape to what stands in shadow.
    const fill = new DirectionalLight("#dfe9ff", 0.8);
    fill.position.set(-0.35, 0.55, 0.75);
    const ambient = new HemisphereLight("#d6e4ff", "#b9a38a", 1.55);
    scene.add(this.sky, this.sun, this.sun.target, fill, ambient);
  }

  follow(camera: Camera, dtS: number): void {
    this.sky.follow(camera.position, dtS);
    const middle = camera.getWorldDirection(this.sun.target.position);
    middle.multiplyScalar(SHADOW_REACH * 0.6).add(camera.position);
    // Moving by whole texels keeps the edges of shadows from crawling.
    const texel = (2 * SHADOW_REACH) / SHADOW_TEXELS;
    middle.applyQuaternion(this.sunFrame).divideScalar(texel).round();
    middle.multiplyScalar(texel).applyQuaternion(this.fromSunFrame);
    this.sun.position.copy(middle).addScaledVector(TOWARDS_SUN, SUN_DISTANCE);
  }

  /** Draws with no sky, fog or shadow, by settings that need no new shaders. */
  withClearAir<T>(draw: () => T): T {
    const { near, far } = this.fog;
    Object.assign(this.fog, { near: 1e6, far: 2e6 });
    this.sky.visible = false;
    this.sun.shadow.intensity = 0;
    const result = draw();
    Object.assign(this.fog, { near, far });
    this.sky.visible = true;
    this.sun.shadow.intensity = 1;
    return result;
  }
}
