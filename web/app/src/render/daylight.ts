import {
  type Camera,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Matrix4,
  Quaternion,
  type Scene,
  Vector3,
} from "three";
import { clamp } from "../math";
import { AFTERNOON, type Lighting } from "./lighting";
import { Sky } from "./sky";

/** Half the width of the square in which shadows fall. */
const SHADOW_REACH = 70;
const SHADOW_TEXELS = 3072;
const SUN_DISTANCE = 220;
/** Where the fog is whole, in the thickest weather. */
const LEAST_SIGHT = 240;
const [ORIGIN, UP] = [new Vector3(), new Vector3(0, 1, 0)];
const aim = new Matrix4();

/** The sky, the fog, the light, and shadows around the camera. It starts as a warm afternoon. */
export class Daylight {
  /** At night it is the moon. */
  private readonly sun = new DirectionalLight();
  private readonly fill = new DirectionalLight();
  private readonly ambient = new HemisphereLight();
  private readonly sky = new Sky();
  private readonly fog = new Fog(0, 30);
  private readonly clearSight: number;
  private readonly towardsLight = new Vector3();
  private readonly sunFrame = new Quaternion();
  private readonly fromSunFrame = new Quaternion();

  /** `span` is the width of the level. The fog is thinner in a large one. */
  constructor(scene: Scene, span: number) {
    scene.fog = this.fog;
    this.clearSight = clamp(span * 1.1, 750, 2400);
    const { shadow } = this.sun;
    this.sun.castShadow = true;
    shadow.mapSize.setScalar(SHADOW_TEXELS);
    shadow.camera.left = shadow.camera.bottom = -SHADOW_REACH;
    shadow.camera.right = shadow.camera.top = SHADOW_REACH;
    shadow.camera.far = SUN_DISTANCE * 2;
    shadow.bias = -0.00025;
    shadow.normalBias = 0.04;
    shadow.radius = 1.5;
    // Light from the far side of the sky gives shape to what stands in shadow.
    this.fill.position.set(-0.35, 0.55, 0.75);
    scene.add(this.sky, this.sun, this.sun.target, this.fill, this.ambient);
    this.show(AFTERNOON);
  }

  show(lighting: Lighting): void {
    const { sun, fog, towardsLight } = this;
    sun.color.copy(lighting.key);
    this.fill.color.copy(lighting.fill);
    this.ambient.color.copy(lighting.above);
    this.ambient.groundColor.copy(lighting.below);
    fog.color.copy(lighting.haze);
    fog.near = 30 * (1 - lighting.murk);
    fog.far = this.clearSight * (LEAST_SIGHT / this.clearSight) ** lighting.murk;
    this.sky.show(lighting);
    towardsLight.copy(lighting.towardsKey);
    sun.position.addVectors(sun.target.position, towardsLight);
    this.fromSunFrame.setFromRotationMatrix(aim.lookAt(towardsLight, ORIGIN, UP));
    this.sunFrame.copy(this.fromSunFrame).invert();
  }

  follow(camera: Camera, dtS: number): void {
    this.sky.follow(camera.position, dtS);
    const middle = camera.getWorldDirection(this.sun.target.position);
    middle.multiplyScalar(SHADOW_REACH * 0.6).add(camera.position);
    // Moving by whole texels keeps the edges of shadows from crawling.
    const texel = (2 * SHADOW_REACH) / SHADOW_TEXELS;
    middle.applyQuaternion(this.sunFrame).divideScalar(texel).round();
    middle.multiplyScalar(texel).applyQuaternion(this.fromSunFrame);
    this.sun.position.copy(middle).addScaledVector(this.towardsLight, SUN_DISTANCE);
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
