import type { Vector } from "@tickhost/sdk";
import { DoubleSide, Group, Mesh, PlaneGeometry, ShaderMaterial, Vector3 } from "three";

/** The fence shows within this distance of whoever is near it. */
export const FENCE_RANGE = 45;

const VERTEX = /* glsl */ `
  varying vec3 place;
  void main() {
    place = (modelMatrix * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const FRAGMENT = /* glsl */ `
  uniform vec3 visitor;
  uniform float edge;
  varying vec3 place;
  void main() {
    if (max(abs(place.x), abs(place.z)) > edge + 0.05) discard;
    vec2 mesh = (place.x + place.z + vec2(place.y, -place.y)) / 2.0;
    vec2 wire = 1.0 - smoothstep(vec2(0.02), 0.02 + fwidth(mesh), abs(fract(mesh) - 0.5));
    float near = 1.0 - smoothstep(0.0, ${FENCE_RANGE}.0, distance(place, visitor));
    gl_FragColor = vec4(1.0, 0.62, 0.2, near * (0.14 + 0.6 * max(wire.x, wire.y)));
  }`;

/** A glowing net on the edge of the world, where someone comes near it. */
export class Fence extends Group {
  private readonly visitor = new Vector3();
  private readonly acrossX: Mesh;
  private readonly acrossZ: Mesh;

  constructor(private readonly edge: number) {
    super();
    const material = new ShaderMaterial({
      uniforms: { visitor: { value: this.visitor }, edge: { value: edge } },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    const panel = new PlaneGeometry(2 * FENCE_RANGE, 2 * FENCE_RANGE);
    this.acrossZ = new Mesh(panel, material);
    this.acrossX = new Mesh(panel, material).rotateY(Math.PI / 2);
    this.add(this.acrossX, this.acrossZ);
    this.follow([0, 0, 0]);
  }

  follow([x, y, z]: Vector): void {
    const { edge, acrossX, acrossZ } = this;
    this.visitor.set(x, y, z);
    acrossX.position.set(x < 0 ? -edge : edge, y, z);
    acrossZ.position.set(x, y, z < 0 ? -edge : edge);
    acrossX.visible = Math.abs(edge - Math.abs(x)) < FENCE_RANGE;
    acrossZ.visible = Math.abs(edge - Math.abs(z)) < FENCE_RANGE;
  }
}
