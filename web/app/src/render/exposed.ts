import { Color, MeshLambertMaterial, type Texture, Vector4 } from "three";
import { NOISE } from "./noise";

/** What every exposed material is under. The numbers are from 0 to 1. */
export const EXPOSURE = {
  night: { value: 0 },
  wet: { value: 0 },
  snowCover: { value: 0 },
  /** What wet ground mirrors. */
  skyColor: { value: new Color() },
  /** From above: red is the lamps' light, and green is that times the height of their feet. */
  lampMap: { value: null as Texture | null },
  /** The world's X, Y and Z at that map's origin, and its width. */
  lampArea: { value: new Vector4(0, 0, 0, 1) },
};

/** How a material takes the weather. Each is from 0 to 1. */
export interface Finish {
  /** How much rain darkens it. */
  soaks?: number;
  /** How much it then shines. */
  gloss?: number;
  /** How well snow hides it. */
  snow?: number;
}

const DECLARATIONS = /* glsl */ `
  uniform float night, wet, snowCover;
  uniform vec3 skyColor, finish;
  uniform sampler2D lampMap;
  uniform vec4 lampArea;
  ${NOISE}`;

/** A dry day takes none of these branches. */
const EXPOSE = /* glsl */ `
  if (night + wet + snowCover > 0.0) {
    vec3 world = cameraPosition - vViewPosition * mat3(viewMatrix);
    float level = smoothstep(0.45, 0.8, dot(normal, viewMatrix[1].xyz)), mirror = 0.0;
    if (wet + snowCover > 0.0) {
      float hollow = blotches(world.xz * 0.3) * 0.7 + blotches(world.xz * 1.3) * 0.3;
      float puddle = smoothstep(0.52, 0.64, hollow * wet) * level * finish.y;
      float glancing = pow(1.0 - abs(dot(normalize(vViewPosition), normal)), 3.0);
      float lying = smoothstep(0.0, 0.3, snowCover * 1.3 - hollow) * level * finish.z;
      lying *= mix(1.25 - hollow, 1.0, finish.z);
      mirror = wet * level * finish.y * (1.0 - lying) * (0.03 + glancing * (0.2 + puddle * 0.3));
      diffuseColor.rgb *= 1.0 - finish.x * (wet * 0.35 + puddle * 0.2);
      diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.84, 0.87, 0.92) - hollow * 0.08, lying);
      totalEmissiveRadiance += skyColor * mirror;
    }
    if (night > 0.0) {
      vec2 at = (world.xz - lampArea.xz) / lampArea.w, lamp = textureLod(lampMap, at, 0.0).rg;
      float over = world.y - lampArea.y - lamp.g / max(lamp.r, 0.001);
      float light = lamp.r * night * (1.0 - smoothstep(2.5, 6.0, abs(over)));
      light *= (1.0 - smoothstep(0.32, 0.44, length(at - 0.5))) * mix(0.7, 1.0, level);
      // Dark ground takes more than its share, or a pool of light would not show on asphalt.
      vec3 lit = mix(diffuseColor.rgb * 0.9, sqrt(diffuseColor.rgb) * 0.55, level) + mirror * 0.5;
      totalEmissiveRadiance += lit * vec3(1.0, 0.72, 0.38) * light;
    }
  }`;

/** Makes a material wet in the rain, white under snow and lit by lamps. Its GLSL may read `night`. */
export function exposed(
  material: MeshLambertMaterial,
  { soaks = 1, gloss = 0, snow = 1 }: Finish = {},
): MeshLambertMaterial {
  const [prepare, key] = [material.onBeforeCompile, material.customProgramCacheKey()];
  material.customProgramCacheKey = () => `exposed ${key}`;
  material.onBeforeCompile = (shader, renderer) => {
    prepare(shader, renderer);
    Object.assign(shader.uniforms, EXPOSURE, { finish: { value: [soaks, gloss, snow] } });
    shader.fragmentShader = shader.fragmentShader
      .replace("void main() {", `${DECLARATIONS}\nvoid main() {`)
      .replace("#include <emissivemap_fragment>", `$&\n${EXPOSE}`);
  };
  return material;
}

/** A material for things that move: lamps light it, and the weather leaves it alone. */
export function lamplit(): MeshLambertMaterial {
  return exposed(new MeshLambertMaterial({ vertexColors: true }), { soaks: 0, snow: 0 });
}
