import {
  BackSide,
  type BufferGeometry,
  Color,
  Group,
  IcosahedronGeometry,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  ShaderMaterial,
  SphereGeometry,
  type Vector3,
} from "three";
import { scatter } from "../math";
import { type Point, Shapes } from "./shapes";

/** The sky at the horizon, which the fog must match. */
export const HAZE = new Color("#dde6e4");
const RADIUS = 5000;
const CLOUD_RADIANS_PER_S = 0.002;

const DOME_VERTEX = /* glsl */ `
  varying vec3 ray;
  void main() {
    ray = position;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const DOME_FRAGMENT = /* glsl */ `
  uniform vec3 sun, haze, low, zenith, land;
  varying vec3 ray;
  void main() {
    vec3 way = normalize(ray);
    float up = max(way.y, 0.0);
    vec3 sky = mix(mix(low, haze, exp(-up * 13.0)), zenith, smoothstep(0.03, 0.6, up));
    sky = mix(sky, land, 1.0 - exp(min(way.y, 0.0) * 14.0));
    float apart = distance(way, sun);
    sky = mix(sky, vec3(0.95, 0.97, 0.8), exp(-apart * 7.0) * min(up * 8.0, 1.0));
    sky = mix(vec3(1.0, 0.99, 0.92), sky, smoothstep(0.036, 0.044, apart));
    gl_FragColor = vec4(sky, 1.0);
    #include <colorspace_fragment>
  }`;

/** The dome, the sun, clouds and far hills. They move with the eye, so they are never reached. */
export class Sky extends Group {
  private readonly clouds = backdrop(clouds());

  constructor(towardsSun: Vector3) {
    super();
    const material = new ShaderMaterial({
      uniforms: {
        sun: { value: towardsSun },
        haze: { value: HAZE },
        low: { value: new Color("#8cc8f5") },
        land: { value: new Color("#a9c9a6") },
        zenith: { value: new Color("#3280e0") },
      },
      vertexShader: DOME_VERTEX,
      fragmentShader: DOME_FRAGMENT,
      side: BackSide,
      depthWrite: false,
    });
    const dome = new Mesh(new SphereGeometry(RADIUS, 16, 8), material);
    // After the solid things, so that only the pixels they leave are shaded.
    dome.renderOrder = 2;
    this.add(dome, this.clouds, backdrop(hills()));
  }

  follow(eye: Vector3, dtS: number): void {
    this.position.copy(eye);
    this.clouds.rotation.y += CLOUD_RADIANS_PER_S * dtS;
  }
}

function backdrop(geometry: BufferGeometry): Mesh {
  const mesh = new Mesh(geometry, new MeshBasicMaterial({ vertexColors: true, fog: false }));
  mesh.renderOrder = 1;
  return mesh;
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
  return blend(geometry, HAZE, (index) => (corners.getY(index) > 0 ? 0 : 1));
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
