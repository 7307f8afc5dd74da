import { DoubleSide, MeshLambertMaterial, type MeshLambertMaterialParameters } from "three";
import { exposed } from "../render/exposed";
import { patterned } from "../render/patterned";

/** Wins the depth test against what it is painted on, and against lower layers of paint. */
function painted(layer: number): MeshLambertMaterialParameters {
  return { polygonOffset: true, polygonOffsetFactor: -0.5 * layer, polygonOffsetUnits: -2 * layer };
}

const GRASS = /* glsl */ `
  color *= mix(vec3(0.8, 0.88, 0.9), vec3(1.2, 1.08, 0.9), blotches(p * 0.09));
  color *= 1.0 + (chance(floor(p * 0.8)) - 0.5) * 0.09 * detail(p * 0.8);`;

const PAVEMENT = /* glsl */ `
  vec2 slab = p / 1.5;
  color *= 1.0 + (chance(floor(slab)) - 0.5) * 0.1 * detail(slab);
  color *= 1.0 - 0.22 * max(band(slab.x, 0.0, 0.03), band(slab.y, 0.0, 0.03));`;

const HAZARD = /* glsl */ `
  color = mix(color, vec3(0.025), band((p.x + p.y) * 0.7, 0.0, 0.5));`;

const WATER = /* glsl */ `
  float wave = blotches(p * 0.35 + seconds * 0.25) + blotches(p.yx * 0.6 - seconds * 0.3);
  float crest = smoothstep(1.38, 1.46, wave) * detail(p * 0.6);
  float glancing = pow(1.0 - abs(dot(normalize(vViewPosition), normalize(vNormal))), 4.0);
  color = mix(color * (0.85 + 0.18 * wave), vec3(0.5, 0.72, 0.9), glancing * 0.55 + crest * 0.3);`;

/** `p` counts bays across and storeys up. The ground floor has shop windows. */
const FACADE = /* glsl */ `
  float shop = 1.0 - step(1.0, p.y), luck = mix(0.5, chance(floor(p)), detail(p));
  float side = mix(0.22, 0.1, shop), sill = mix(0.3, 0.16, shop);
  float frame = band(p.x, side - 0.03, 1.03 - side) * band(p.y, sill - 0.045, 0.83);
  float pane = band(p.x, side, 1.0 - side) * band(p.y, sill, 0.8) * (1.0 - band(p.x, 0.49, 0.51));
  vec3 glass = mix(vec3(0.03, 0.07, 0.13), vec3(0.17, 0.34, 0.5), luck * 0.6 + fract(p.y) * 0.5 * detail(p));
  glass *= 1.0 - 0.5 * band(p.y, 0.75, 0.8);
  float lit = smoothstep(0.0, 0.02, luck - mix(0.87, 0.6, night));
  color *= mix(1.0, 0.6, shop) * (1.0 - 0.14 * band(p.y, 0.0, 0.04));
  color = mix(mix(color, vec3(0.85, 0.82, 0.75), frame), mix(glass, vec3(0.3, 0.2, 0.08), lit), pane);
  // Windows too far to tell apart share their light.
  lit = max(lit, (1.0 - detail(p)) * 0.3 * night);
  glow = pane * mix(glass * mix(0.25, 0.06, night), vec3(0.7, 0.45, 0.14), lit);`;

const ASPHALT = /* glsl */ `
  color *= 0.92 + 0.16 * blotches(p * 0.22);`;

const WINDOW = /* glsl */ `
  glow = vec3(0.8, 0.5, 0.16) * night;`;

/** Plates of crust drift on it, and it shines through the cracks. */
const LAVA = /* glsl */ `
  vec2 flow = p * 0.55 + blotches(p * 0.3 + seconds * 0.12) * 1.6;
  float heat = blotches(flow) * 0.65 + blotches(flow.yx * 2.7 - seconds * 0.1) * 0.35;
  heat = mix(0.55, heat, detail(p * 0.5));
  glow = color * mix(0.05, 1.0, smoothstep(0.3, 0.55, heat));
  glow = mix(glow, vec3(1.0, 0.62, 0.1), smoothstep(0.58, 0.8, heat));
  color = vec3(0.03, 0.015, 0.012);`;

const MUD = /* glsl */ `
  float lumps = mix(0.5, blotches(p * vec2(2.2, 0.9)), detail(p * 2.0));
  color *= 0.7 + 0.5 * lumps;
  color *= 1.0 - 0.4 * smoothstep(0.55, 0.65, blotches(p * 0.3) * 0.8 + lumps * 0.2);`;

/** Traffic wears the snow on a road down to slush, so that a driver can still find it. */
const ROAD = { gloss: 1, snow: 0.55 };

/** The materials of a level. All but the facade take their pattern points in metres. */
export const SURFACES = {
  plain: exposed(new MeshLambertMaterial({ vertexColors: true }), { gloss: 0.4 }),
  twoSided: exposed(new MeshLambertMaterial({ vertexColors: true, side: DoubleSide })),
  grass: exposed(patterned(GRASS)),
  terrain: exposed(patterned(GRASS, { flatShading: true, shadowSide: DoubleSide })),
  pavement: exposed(patterned(PAVEMENT), { gloss: 0.6 }),
  hazard: exposed(patterned(HAZARD)),
  facade: exposed(patterned(FACADE)),
  window: exposed(patterned(WINDOW)),
  water: exposed(
    patterned(WATER, { transparent: true, opacity: 0.86, side: DoubleSide, forceSinglePass: true }),
    { soaks: 0, snow: 0 },
  ),
  lava: patterned(LAVA, { side: DoubleSide }),
  mud: exposed(patterned(MUD), { gloss: 0.7, snow: 0.4 }),
  asphalt: exposed(patterned(ASPHALT, painted(1)), ROAD),
  markings: exposed(new MeshLambertMaterial({ vertexColors: true, ...painted(2) }), ROAD),
};

export type Surface = keyof typeof SURFACES;
