import { MeshLambertMaterial, type MeshLambertMaterialParameters } from "three";
import { NOISE } from "./noise";

/** Seconds, for the patterns that move. */
const surfaceClock = { value: 0 };

/** Call once a frame, with the game's time since the last. */
export function advancePatterns(dtS: number): void {
  surfaceClock.value = (surfaceClock.value + dtS) % 3600;
}

/** Each helper fades to its average as its detail nears the size of a pixel, so nothing shimmers. */
const HELPERS = /* glsl */ `
  uniform float seconds;
  varying vec2 p;
  ${NOISE}
  float detail(vec2 at) {
    vec2 pixel = fwidth(at);
    return 1.0 - smoothstep(0.15, 0.7, max(pixel.x, pixel.y));
  }
  // How much of this pixel lies between "from" and "to" in each unit of x.
  float band(float x, float from, float to) {
    float pixel = max(fwidth(x), 0.002), width = to - from;
    vec2 ends = x - from + vec2(-0.5, 0.5) * pixel;
    vec2 covered = floor(ends) * width + min(fract(ends), width);
    return (covered.y - covered.x) / pixel;
  }`;

/** A material whose GLSL changes `color`, and may add to `glow`, by the pattern point `p`. */
export function patterned(
  glsl: string,
  parameters: MeshLambertMaterialParameters = {},
): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ vertexColors: true, ...parameters });
  material.customProgramCacheKey = () => glsl;
  material.onBeforeCompile = (shader) => {
    shader.uniforms.seconds = surfaceClock;
    shader.vertexShader = shader.vertexShader.replace(
      "void main() {",
      "attribute vec2 pattern; varying vec2 p; void main() { p = pattern;",
    );
    shader.fragmentShader = shader.fragmentShader
      .replace("void main() {", `${HELPERS}\nvoid main() {`)
      .replace(
        "#include <color_fragment>",
        `#include <color_fragment>
        { vec3 color = diffuseColor.rgb, glow = vec3(0.0);
          ${glsl}
          diffuseColor.rgb = color; totalEmissiveRadiance += glow; }`,
      );
  };
  return material;
}
