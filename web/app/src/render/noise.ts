/** GLSL for noise from 0 to 1: `chance` by the cell, and `blotches` smooth. It may be included twice. */
export const NOISE = /* glsl */ `
  #ifndef HAS_NOISE
  #define HAS_NOISE
  float chance(vec2 cell) {
    vec3 q = fract(cell.xyx * vec3(0.1371, 0.1193, 0.1619));
    q += dot(q, q.yzx + 27.7);
    return fract((q.x + q.y) * q.z);
  }
  float blotches(vec2 at) {
    vec2 cell = floor(at), t = smoothstep(0.0, 1.0, fract(at));
    return mix(
      mix(chance(cell), chance(cell + vec2(1, 0)), t.x),
      mix(chance(cell + vec2(0, 1)), chance(cell + 1.0), t.x), t.y);
  }
  #endif
`;
