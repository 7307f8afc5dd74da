import {
  type Color,
  CustomBlending,
  Group,
  Matrix4,
  type Object3D,
  OneFactor,
  OneMinusSrcAlphaFactor,
  PlaneGeometry,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  type Vector3,
} from "three";
import { Instances } from "../../../render/instances";

/** What a sprite is of. Light only adds to what is behind it, smoke hides that, and flame does both. */
export type Stuff = "light" | "flame" | "smoke";

const HIDES: Record<Stuff, number> = { light: 0, flame: 0.85, smoke: 1 };

/** A copy's matrix is only data: its first column is the radius, opacity, hiding and turn. */
const VERTEX = /* glsl */ `
  #include <fog_pars_vertex>
  varying vec2 at;
  flat varying vec3 tint, form;
  void main() {
    float radius = instanceMatrix[0].x;
    vec4 mvPosition = viewMatrix * instanceMatrix[3];
    // One that would fill the picture fades, and is then not drawn at all.
    float away = length(mvPosition.xyz), clear = smoothstep(1.2, 3.0, away / radius);
    at = position.xy;
    tint = instanceColor;
    form = instanceMatrix[0].yzw * vec3(clear, 1.0, 1.0);
    mvPosition.xy += at * radius * sign(clear);
    // Nearer, but no larger, so that it does not cut into what it comes from.
    mvPosition.xyz *= max(1.0 - radius * 0.7 / away, 0.3);
    gl_Position = projectionMatrix * mvPosition;
    #include <fog_vertex>
  }`;

const FRAGMENT = /* glsl */ `
  #include <fog_pars_fragment>
  varying vec2 at;
  flat varying vec3 tint, form;
  void main() {
    float hides = form.y, angle = atan(at.y, at.x + 1e-6) + form.z;
    float lobes = 1.12 + 0.07 * sin(angle * 3.0) + 0.05 * sin(angle * 5.0 + form.z);
    float within = max(1.0 - length(at) * (hides > 0.0 ? lobes : 1.0), 0.0);
    float cover = form.x * (hides > 0.0 ? smoothstep(0.0, 0.55, within) : within * within);
    #ifdef USE_FOG
      cover *= 1.0 - smoothstep(fogNear, fogFar, vFogDepth);
    #endif
    gl_FragColor = linearToOutputTexel(vec4(tint * (hides < 1.0 ? 1.0 : 0.85 + 0.3 * at.y), 1.0));
    gl_FragColor *= cover * vec4(1.0, 1.0, 1.0, hides);
  }`;

const data = new Matrix4();

/** Soft discs that face the camera, all in one draw call, each over those listed before it. */
export class Sprites {
  private readonly instances: Instances;

  constructor(parent: Object3D) {
    const material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: UniformsUtils.clone(UniformsLib.fog),
      fog: true,
      transparent: true,
      depthWrite: false,
      blending: CustomBlending,
      blendSrc: OneFactor,
      blendDst: OneMinusSrcAlphaFactor,
    });
    // They write no depth, so they go after water and glass.
    const layer = Object.assign(new Group(), { name: "sprites", renderOrder: 1 });
    parent.add(layer);
    this.instances = new Instances(layer, new PlaneGeometry(2, 2), material);
  }

  clear(): void {
    this.instances.clear();
  }

  add(stuff: Stuff, pos: Vector3, radius: number, color: Color, opacity: number, turn = 0): void {
    const { elements } = data.setPosition(pos);
    [elements[0], elements[1], elements[2], elements[3]] = [radius, opacity, HIDES[stuff], turn];
    this.instances.add(data, color);
  }
}
