import { BufferGeometry, DoubleSide, Float32BufferAttribute } from "three";
import { patterned } from "../../../render/patterned";
import { cellTriangles } from "./ground";
import type { Survey } from "./survey";

/** A corner's alpha is the depth there, in metres. */
const RIVER = /* glsl */ `
  float depth = diffuseColor.a;
  vec2 drift = vec2(p.x, p.y * 0.55 - seconds * 0.4);
  float wave = blotches(drift * 0.7) + blotches(drift.yx * 1.5 + seconds * 0.35);
  float crest = smoothstep(1.42, 1.5, wave) * detail(p * 1.2);
  float foam = 1.0 - smoothstep(0.0, 0.08, depth - 0.02 - wave * 0.1);
  float glancing = pow(1.0 - abs(dot(normalize(vViewPosition), normalize(vNormal))), 5.0);
  color = mix(vec3(0.1, 0.52, 0.52), vec3(0.02, 0.22, 0.46), smoothstep(0.0, 2.6, depth));
  color = mix(color * (0.85 + 0.15 * wave), vec3(0.3, 0.56, 0.82), glancing * 0.6 + crest * 0.4);
  color = mix(color, vec3(0.9), foam * 0.8 * detail(p * 0.4));
  diffuseColor.a = min(0.45 + min(depth, 2.0) * 0.13 + glancing * 0.4 + foam * 0.3, 1.0);`;

export const WATER = patterned(RIVER, {
  transparent: true,
  depthWrite: false,
  side: DoubleSide,
  forceSinglePass: true,
});

/** The surface over the wet cells of a tile, from its least corner, if it has any. */
export function waterGeometry(survey: Survey, waterY: number): BufferGeometry | undefined {
  const { cells, step, tile } = survey;
  const side = cells + 1;
  const [positions, normals, colors, patterns]: [number[], number[], number[], number[]] = [
    [],
    [],
    [],
    [],
  ];
  for (let j = 0; j < cells; j++) {
    for (let i = 0; i < cells; i++) {
      const lowest = Math.min(
        survey.y(i, j),
        survey.y(i + 1, j),
        survey.y(i, j + 1),
        survey.y(i + 1, j + 1),
      );
      if (lowest >= waterY) continue;
      for (const corner of cellTriangles(j * side + i, side)) {
        const [column, row] = [corner % side, Math.floor(corner / side)];
        positions.push(column * step, waterY, row * step);
        normals.push(0, 1, 0);
        colors.push(1, 1, 1, waterY - survey.y(column, row));
        patterns.push(tile.x + column * step, tile.z + row * step);
      }
    }
  }
  if (positions.length === 0) return undefined;
  return new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("normal", new Float32BufferAttribute(normals, 3))
    .setAttribute("color", new Float32BufferAttribute(colors, 4))
    .setAttribute("pattern", new Float32BufferAttribute(patterns, 2));
}
