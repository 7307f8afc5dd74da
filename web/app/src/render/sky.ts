import {
  BackSide,
  type BufferGeometry,
  Color,
  Group,
  IcosahedronGeometry,
  Matrix4,
  Mesh,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { scatter } from "../math";
import { AFTERNOON, type Lighting, TOWARDS_MOON } from "./lighting";
import { NOISE } from "./noise";
import { type Point, Shapes } from "./shapes";

const RADIUS = 5000;
const CLOUD_RADIANS_PER_S = 0.002;

const DOME_VERTEX = /* glsl */ `
  varying vec3 ray;
  void main() {
    ray = position;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const DOME_FRAGMENT = /* glsl */ `
  uniform vec3 sun, moon, haze, low, zenith, land, glare;
  uniform float night, cloud, drift;
  varying vec3 ray;
  ${NOISE}
  void main() {
    vec3 way = normalize(ray);
    float up = max(way.y, 0.0), clear = 1.0 - smoothstep(0.2, 0.7, cloud);
    vec3 sky = mix(mix(low, haze, exp(-up * 13.0)), zenith, smoothstep(0.03, 0.6, up));
    sky = mix(sky, land, 1.0 - exp(min(way.y, 0.0) * 14.0));
    float apart = distance(way, sun), shown = clear * min(up * 30.0, 1.0);
    sky = mix(sky, glare, exp(-apart * 7.0) * min(up * 8.0, 1.0) * (1.0 - cloud));
    sky = mix(sky, vec3(1.0, 0.99, 0.92), (1.0 - smoothstep(0.036, 0.044, apart)) * shown);
    if (night > 0.0) {
      vec2 chart = way.xz / (1.0 + up) * 70.0;
      float luck = chance(floor(chart)), off = length(fract(chart) - 0.5);
      float star = smoothstep(0.95, 1.0, luck) * (1.0 - smoothstep(0.02, 0.16, off));
      float disc = 1.0 - smoothstep(0.026, 0.03, distance(way, moon));
      sky = mix(sky, vec3(0.85, 0.88, 0.95), max(star, disc) * night * night * shown);
    }
    if (cloud > 0.0) {
      vec2 deck = way.xz / (up + 0.22) * 1.6 + drift;
      float billows = blotches(deck) * 0.65 + blotches(deck * 2.6) * 0.35;
      sky *= 1.0 + (billows - 0.5) * 0.7 * cloud * min(up * 6.0, 1.0);
    }
    gl_FragColor = vec4(sky, 1.0);
    #include <colorspace_fragment>
  }`;

const BACKDROP_VERTEX = /* glsl */ `
  uniform vec3 tint, veil;
  uniform float veiled;
  varying vec3 shade;
  void main() {
    shade = mix(color * tint, veil, veiled);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const BACKDROP_FRAGMENT = /* glsl */ `
  varying vec3 shade;
  void main() {
    gl_FragColor = vec4(shade, 1.0);
    #include <colorspace_fragment>
  }`;

/** Far shapes with no light of their own, which the weather can hide. */
class Backdrop extends Mesh {
  private readonly uniforms;

  constructor(geometry: BufferGeometry) {
    const uniforms = {
      tint: { value: new Color() },
      veil: { value: new Color() },
      veiled: { value: 0 },
    };
    const shaders = { vertexShader: BACKDROP_VERTEX, fragmentShader: BACKDROP_FRAGMENT };
    super(geometry, new ShaderMaterial({ uniforms, vertexColors: true, ...shaders }));
    this.uniforms = uniforms;
    this.renderOrder = 1;
  }

  /** Its colours are the afternoon's, and change as the haze does. */
  shade(haze: Color, veil: Color, veiled: number): void {
    const { r, g, b } = AFTERNOON.haze;
    this.uniforms.tint.value.setRGB(haze.r / r, haze.g / g, haze.b / b);
    this.uniforms.veil.value.copy(veil);
    this.uniforms.veiled.value = veiled;
  }
}

/** The dome, the sun, clouds and far hills. They move with the eye, so they are never reached. */
export class Sky extends Group {
  private readonly clouds = new Backdrop(clouds());
  private readonly hills = new Backdrop(hills());
  private readonly uniforms = {
    sun: { value: new Vector3() },
    moon: { value: TOWARDS_MOON },
    haze: { value: new Color() },
    low: { value: new Color() },
    land: { value: new Color() },
    zenith: { value: new Color() },
    glare: { value: new Color() },
    night: { value: 0 },
    cloud: { value: 0 },
    drift: { value: 0 },
  };

  constructor() {
    super();
    const material = new ShaderMaterial({
      uniforms: this.uniforms,
      vertexShader: DOME_VERTEX,
      fragmentShader: DOME_FRAGMENT,
      side: BackSide,
      depthWrite: false,
    });
    const dome = new Mesh(new SphereGeometry(RADIUS, 16, 8), material);
    // After the solid things, so that only the pixels they leave are shaded.
    dome.renderOrder = 2;
    this.add(dome, this.clouds, this.hills);
  }

  show(lighting: Lighting): void {
    const { uniforms } = this;
    const { haze, low, cloud, murk } = lighting;
    for (const name of ["haze", "low", "land", "zenith", "glare"] as const) {
      uniforms[name].value.copy(lighting[name]);
    }
    uniforms.sun.value.copy(lighting.towardsSun);
    uniforms.night.value = lighting.night;
    uniforms.cloud.value = cloud;
    this.clouds.shade(haze, low, Math.max(cloud * 0.85, lighting.night * 0.4));
    this.hills.shade(haze, haze, Math.max(cloud * 0.5, Math.min(murk * 1.8, 1)));
  }

  follow(eye: Vector3, dtS: number): void {
    this.position.copy(eye);
    this.clouds.rotation.y += CLOUD_RADIANS_PER_S * dtS;
    this.uniforms.drift.value = Math.sin(this.clouds.rotation.y) * 15;
  }
}

function clouds(): BufferGeometry {
  const shapes = new Shapes();
  const puff = new IcosahedronGeometry(1, 1);
  const corners = puff.getAttribute("position");
  for (let index = 0; index < corners.count; index++) {
    corners.setY(index, Math.max(corners.getY(index), -0.2));
  }
  for (let cloud = 0; cloud < 24; cloud++) {
    shapes.within(new Matrix4().makeRotationY(cloud * 2.4));
    const height = 430 + scatter(cloud, 1) ** 2 * 1300;
    const size = 80 + scatter(cloud, 2) * 90;
    for (let place = -2; place <= 2; place++) {
      const radius = size * (1.15 - Math.abs(place) * 0.3 + scatter(cloud, place + 5) * 0.35);
      const depth = 3600 + scatter(cloud, place + 9) * size;
      shapes.solid(puff, [place * size * 0.95, height, depth], "#ffffff", [
        radius * 1.15,
        radius * 0.8,
        radius,
      ]);
    }
  }
  const geometry = shapes.geometry();
  const normals = geometry.getAttribute("normal");
  return blend(geometry, "#c9d8ee", (index) => Math.max(0.38 - normals.getY(index) * 0.55, 0));
}

function hills(): BufferGeometry {
  const shapes = new Shapes();
  const steps = 72;
  const ranges = [
    { distance: 4600, height: 330, color: "#a3c0dc" },
    { distance: 4200, height: 170, color: "#9fc0bf" },
  ];
  for (const { distance, height, color } of ranges) {
    const at = (step: number, rise: number): Point => {
      const angle = (step / steps) * 2 * Math.PI;
      const peak = 0.5 + 0.25 * Math.sin(angle * 5 + height) + 0.3 * scatter(step % steps, height);
      return [Math.sin(angle) * distance, rise * peak * height, Math.cos(angle) * distance];
    };
    for (let step = 0; step < steps; step++) {
      shapes.polygon([at(step + 1, 0), at(step, 0), at(step, 1), at(step + 1, 1)], color);
    }
  }
  const geometry = shapes.geometry();
  const corners = geometry.getAttribute("position");
  return blend(geometry, AFTERNOON.haze, (index) => (corners.getY(index) > 0 ? 0 : 1));
}

/** Moves each corner's colour a share of the way to another. */
function blend(
  geometry: BufferGeometry,
  towards: Color | string,
  share: (index: number) => number,
): BufferGeometry {
  const colors = geometry.getAttribute("color");
  const [target, mixed] = [new Color(towards), new Color()];
  for (let index = 0; index < colors.count; index++) {
    mixed.fromBufferAttribute(colors, index).lerp(target, share(index));
    colors.setXYZ(index, mixed.r, mixed.g, mixed.b);
  }
  return geometry;
}
