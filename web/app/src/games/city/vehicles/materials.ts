import {
  type Color,
  DoubleSide,
  type Material,
  MeshLambertMaterial,
  type WebGLProgramParametersWithUniforms,
} from "three";
import { exposed } from "../../../render/exposed";
import { NOISE } from "../../../render/noise";
import { type Role, ROLES } from "../models/finishes";
import { paintColor } from "../palette";
import type { Vehicle } from "../types";
import { BRAKING, conditionOf, damageOf } from "./state";

const PAINTS = 8;
const CONDITIONS: Vehicle["condition"][] = ["sound", "wrecked", "flooded", "burnt"];
const role = (name: Role) => ROLES.indexOf(name);

/**
 * What these materials take in place of a copy's tint, so that one draw call serves any paint, lamps
 * and damage: the paint's number, the set of lit lamps, and twice the condition plus the damage.
 */
export function lookOf(vehicle: Vehicle, lamps: number, out: Color): Color {
  const condition = conditionOf(vehicle);
  const damage = condition === "flooded" ? 0 : damageOf(vehicle);
  out.r = (vehicle.paint ?? 0) % PAINTS;
  out.g = lamps;
  out.b = 2 * Math.max(CONDITIONS.indexOf(condition), 0) + damage;
  return out;
}

const SHARED = /* glsl */ `
  varying vec3 spot;
  flat varying vec4 look;
  #define GLOW look.x
  #define SHINE look.y
  #define DAMAGE look.z
  #define IS_WRECKED (look.w == 1.0)
  #define IS_FLOODED (look.w == 2.0)
  #define IS_BURNT (look.w == 3.0)`;

const DRESS = /* glsl */ `
  int role = int(pattern.x + 0.5), lamps = int(instanceColor.g + 0.5);
  float condition = floor(instanceColor.b / 2.0);
  look = vec4(0.0, 0.0, instanceColor.b - 2.0 * condition, condition);
  spot = position;
  vColor = vec4(color, 1.0);
  if (role <= ${role("paint")}) {
    if (role == ${role("paint")}) vColor.rgb *= paints[int(instanceColor.r + 0.5)];
    SHINE = condition == 0.0 ? 1.0 - DAMAGE : 0.0;
  } else if (role < ${role("glass")}) {
    GLOW = float(lamps >> role & 1);
    if (role == ${role("tail")}) GLOW *= (lamps & ${BRAKING}) == 0 ? 0.4 : 1.3;
    vColor.rgb *= GLOW > 0.0 ? 1.0 : role == ${role("head")} || role == ${role("sign")} ? 0.9 : 0.5;
  }`;

/** Nothing moves sideways, so that decals stay on their flanks. */
const CRUMPLE = /* glsl */ `
  float crush = pattern.y * DAMAGE * DAMAGE;
  transformed.z -= sign(position.z) * crush * (0.26 + 0.12 * position.x);
  transformed.y += crush * 0.11 * position.x * sign(position.z);`;

const WEAR = /* glsl */ `
  if (!gl_FrontFacing) diffuseColor.rgb = diffuseColor.rgb * 0.12 + 0.02;
  if (DAMAGE + look.w > 0.0) {
    vec2 at = vec2(spot.z + spot.x * 0.7, spot.y * 1.6 + spot.x * 1.1);
    float stain = blotches(at * 2.1) * 0.65 + blotches(at * 6.0) * 0.35;
    vec2 facet = floor(mat2(2.6, 1.3, -1.7, 2.2) * at + stain);
    float dent = step(chance(facet), DAMAGE * 0.9) * (chance(facet + 7.0) - 0.7);
    float scrape = step(1.0 - 0.27 * DAMAGE, blotches(at * vec2(1.6, 13.0)) * (0.6 + stain * 0.6));
    vec3 worn = mix(diffuseColor.rgb * (1.0 + dent * 0.8), vec3(0.3), scrape);
    if (IS_WRECKED) worn = mix(worn * 0.75, vec3(0.035), 0.25 + 0.6 * smoothstep(0.5, 0.7, stain));
    if (IS_FLOODED) {
      worn = mix(worn, vec3(0.15, 0.13, 0.07), 0.55 + 0.35 * step(spot.y, 0.55 + stain * 0.3));
      worn = mix(worn, vec3(0.03, 0.12, 0.03), step(0.64, blotches(at * vec2(6.0, 1.2)) * (0.4 + stain)));
    }
    if (IS_BURNT) {
      worn = mix(vec3(0.012), vec3(0.11, 0.038, 0.014), smoothstep(0.45, 0.7, stain)) * (1.0 + dent);
      worn = mix(worn, vec3(0.13), smoothstep(0.3, 0.18, stain));
    }
    diffuseColor.rgb = worn;
  }
  totalEmissiveRadiance += diffuseColor.rgb * GLOW;`;

/** Glass crazes with damage, and is left muddy by a flood. */
const CRAZE = /* glsl */ `
  if (DAMAGE > 0.5) {
    vec2 at = vec2(spot.z + spot.x, spot.y * 1.5 + spot.x * 0.4) * 3.0;
    float crack = step(abs(blotches(at) - 0.5), 0.05 * (DAMAGE - 0.4));
    diffuseColor = mix(diffuseColor, vec4(0.8, 0.85, 0.9, 0.8), max(crack, IS_WRECKED ? 0.3 : 0.0));
  }
  if (IS_FLOODED) diffuseColor = vec4(0.12, 0.15, 0.09, 0.7);`;

/** The sky, mirrored at a glancing angle. */
const sheen = (amount: string) => /* glsl */ `
  float glance = 1.0 - abs(dot(normalize(vViewPosition), normal));
  totalEmissiveRadiance += skyColor * glance * glance * glance * ${amount};`;

function dress(shader: WebGLProgramParametersWithUniforms, surface: string): void {
  const paints = Array.from({ length: PAINTS }, (_, index) => paintColor(index).color);
  shader.uniforms.paints = { value: paints };
  shader.vertexShader = shader.vertexShader
    .replace(
      "void main() {",
      `attribute vec2 pattern; uniform vec3 paints[${PAINTS}];${SHARED}\n$&`,
    )
    .replace("#include <color_vertex>", DRESS)
    .replace("#include <begin_vertex>", `$&\n${CRUMPLE}`);
  shader.fragmentShader = shader.fragmentShader
    .replace("void main() {", `${NOISE}${SHARED}\n$&`)
    .replace("#include <normal_fragment_maps>", `$&\n${surface}`);
}

function dressed(material: MeshLambertMaterial, surface: string): Material {
  material.customProgramCacheKey = () => surface;
  material.onBeforeCompile = (shader) => dress(shader, surface);
  return exposed(material, { soaks: 0, snow: 0 });
}

/** For every part of a vehicle but its glass. The back of a face is the dark inside of a panel. */
export function bodyMaterial(): Material {
  const material = new MeshLambertMaterial({ vertexColors: true, side: DoubleSide });
  return dressed(material, WEAR + sheen("SHINE * 0.12"));
}

export function glassMaterial(): Material {
  const material = new MeshLambertMaterial({
    color: "#35607f",
    vertexColors: true,
    transparent: true,
    opacity: 0.33,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
  return dressed(material, CRAZE + sheen("0.9"));
}
