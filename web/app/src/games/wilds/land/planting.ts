import {
  type BufferGeometry,
  type Color,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  type Matrix4,
  MeshLambertMaterial,
} from "three";

/** Collects the copies of models that stand on one tile, for one draw call a model. */
export class Planting {
  private readonly copies = new Map<BufferGeometry, { poses: number[]; tints: number[] }>();

  add(model: BufferGeometry, pose: Matrix4, tint: Color): void {
    const copies = this.copies.get(model) ?? { poses: [], tints: [] };
    this.copies.set(model, copies);
    copies.poses.push(...pose.elements);
    copies.tints.push(tint.r, tint.g, tint.b);
  }

  finish(material: Material, castShadow: boolean): Group {
    const group = new Group();
    for (const [model, { poses, tints }] of this.copies) {
      const mesh = new InstancedMesh(model, material, tints.length / 3);
      mesh.instanceMatrix.array.set(poses);
      mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(tints), 3);
      mesh.castShadow = castShadow;
      mesh.receiveShadow = true;
      mesh.matrixAutoUpdate = false;
      mesh.computeBoundingSphere();
      group.add(mesh);
    }
    return group;
  }
}

/**
 * For copies that shrink away as they near `reach`, so that no tile is seen to arrive. Within
 * `clearing` of the camera they dissolve, so that no branch hides the player.
 */
export function plantMaterial(reach: number, clearing = 0): MeshLambertMaterial {
  const sink = /* glsl */ `
    #include <begin_vertex>
    float away = distance(instanceMatrix[3].xyz, cameraPosition);
    transformed *= 1.0 - smoothstep(0.75, 1.0, away / ${reach.toFixed(1)});`;
  const dissolve = /* glsl */ `
    void main() {
      float grain = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
      if (length(vViewPosition) < ${clearing.toFixed(1)} * (0.75 + 0.25 * grain)) discard;`;
  const material = new MeshLambertMaterial({ vertexColors: true });
  material.customProgramCacheKey = () => `plant ${reach} ${clearing}`;
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace("#include <begin_vertex>", sink);
    if (clearing > 0)
      shader.fragmentShader = shader.fragmentShader.replace("void main() {", dissolve);
  };
  return material;
}
