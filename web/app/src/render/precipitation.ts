import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Mesh,
  ShaderMaterial,
  Vector2,
  Vector3,
} from "three";

/** The edge of the cube around the camera that it falls in. What leaves one side enters the other. */
const SPAN = 30;

/** One thing that falls. */
export interface Fall {
  /** In the heaviest weather. */
  count: number;
  velocity: Vector3;
  /** Half of a particle's width and of its length. */
  size: Vector2;
  /** How far a particle wanders from a straight line. */
  flutter: number;
  opacity: number;
}

export const RAIN: Fall = {
  count: 7000,
  velocity: new Vector3(1.6, -15, 0.8),
  size: new Vector2(0.009, 0.36),
  flutter: 0,
  opacity: 0.5,
};

export const SNOW: Fall = {
  count: 9000,
  velocity: new Vector3(0.7, -1.7, 0.3),
  size: new Vector2(0.035, 0.035),
  flutter: 0.35,
  opacity: 0.95,
};

const VERTEX = /* glsl */ `
  uniform vec3 fallen, way;
  uniform vec2 size;
  uniform float flutter, phase, opacity;
  attribute vec2 corner;
  varying vec2 at;
  varying float alpha;
  const float SPAN = ${SPAN}.0;
  void main() {
    vec3 offset = mod(position + fallen - cameraPosition, SPAN) - SPAN / 2.0;
    offset.xz += sin(phase + position.zx * 7.0) * flutter;
    float away = length(offset);
    alpha = opacity * smoothstep(0.8, 2.5, away) * (1.0 - smoothstep(0.38, 0.5, away / SPAN));
    vec3 seen = mat3(viewMatrix) * offset, along = mat3(viewMatrix) * way;
    vec3 across = normalize(cross(along, seen));
    // A streak is foreshortened, and a flake is round from any side.
    if (flutter > 0.0) along = normalize(cross(seen, across));
    // A far one stays about a pixel wide.
    seen += across * corner.x * max(size.x, away * 0.0012) + along * corner.y * size.y;
    at = corner;
    gl_Position = projectionMatrix * vec4(seen, 1.0);
  }`;

const FRAGMENT = /* glsl */ `
  uniform vec3 tint;
  varying vec2 at;
  varying float alpha;
  void main() {
    gl_FragColor = vec4(tint, alpha * (1.0 - smoothstep(0.4, 1.0, length(at))));
    #include <colorspace_fragment>
  }`;

/** A triangle that holds the unit circle. */
const CORNERS = [-1.74, -1, 0, 2, 1.74, -1];

/** Rain or snow around the camera, in one draw call that the graphics card animates. */
export class Precipitation extends Mesh {
  private readonly uniforms;

  constructor(private readonly fall: Fall) {
    const uniforms = {
      fallen: { value: new Vector3() },
      way: { value: fall.velocity.clone().normalize() },
      size: { value: fall.size },
      flutter: { value: fall.flutter },
      opacity: { value: fall.opacity },
      phase: { value: 0 },
      tint: { value: new Color() },
    };
    const shaders = { vertexShader: VERTEX, fragmentShader: FRAGMENT };
    const material = new ShaderMaterial({
      uniforms,
      ...shaders,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    super(particles(fall.count), material);
    this.uniforms = uniforms;
    this.frustumCulled = this.visible = false;
    this.renderOrder = 3;
  }

  /** `strength` and `night` are from 0 to 1. */
  frame(strength: number, night: number, dtS: number): void {
    const { fallen, phase, tint } = this.uniforms;
    this.visible = strength > 0;
    this.geometry.setDrawRange(0, Math.round(this.fall.count * strength) * 3);
    const { x, y, z } = fallen.value.addScaledVector(this.fall.velocity, dtS);
    fallen.value.set(x % SPAN, y % SPAN, z % SPAN);
    phase.value = (phase.value + dtS * 1.3) % (2 * Math.PI);
    tint.value.setScalar(0.9 - night * 0.6);
  }
}

function particles(count: number): BufferGeometry {
  const [positions, corners] = [new Float32Array(count * 9), new Float32Array(count * 6)];
  for (let index = 0; index < count; index++) {
    const place = [0, 1, 2].map(() => Math.random() * SPAN);
    positions.set([...place, ...place, ...place], index * 9);
    corners.set(CORNERS, index * 6);
  }
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("corner", new BufferAttribute(corners, 2));
}
