import { DataTexture, DataUtils, HalfFloatType, LinearFilter, RGFormat, Vector3 } from "three";
import { EXPOSURE } from "./exposed";

const TEXELS = 256;
const TEXEL_M = 1.5;
const SPAN = TEXELS * TEXEL_M;
/** The map moves in steps of this, which is a whole number of texels, so its pools keep their shape. */
const STEP = 16 * TEXEL_M;
const POOL_RADIUS = 12;

/** The texels that a pool reaches along one axis. */
const first = (at: number) => Math.max(Math.floor((at - POOL_RADIUS) / TEXEL_M), 0);
const end = (at: number) => Math.min((at + POOL_RADIUS) / TEXEL_M, TEXELS);

/** Pools of lamplight around the camera, as one texture: any number of lamps costs the same. */
export class LampMap {
  private readonly sums = new Float32Array(TEXELS * TEXELS * 2);
  private readonly texels = new Uint16Array(this.sums.length);
  private readonly texture = new DataTexture(this.texels, TEXELS, TEXELS, RGFormat, HalfFloatType);
  private readonly middle = new Vector3();
  private painted: readonly Vector3[] | undefined;

  constructor() {
    this.texture.magFilter = this.texture.minFilter = LinearFilter;
    this.texture.needsUpdate = true;
    EXPOSURE.lampMap.value = this.texture;
  }

  /** `pools` has the point on the ground under each lit lamp. It must be a new list when it changes. */
  follow(eye: Vector3, pools: readonly Vector3[]): void {
    if (pools === this.painted && eye.distanceTo(this.middle) < STEP) return;
    this.painted = pools;
    const { x, y, z } = this.middle.copy(eye).divideScalar(STEP).round().multiplyScalar(STEP);
    const origin = new Vector3(x - SPAN / 2, y, z - SPAN / 2);
    EXPOSURE.lampArea.value.set(origin.x, origin.y, origin.z, SPAN);
    this.sums.fill(0);
    for (const pool of pools) this.paint(pool.clone().sub(origin));
    this.sums.forEach((sum, index) => (this.texels[index] = sum && DataUtils.toHalfFloat(sum)));
    this.texture.needsUpdate = true;
  }

  private paint({ x, y, z }: Vector3): void {
    for (let row = first(z); row < end(z); row++) {
      for (let column = first(x); column < end(x); column++) {
        const away = Math.hypot((column + 0.5) * TEXEL_M - x, (row + 0.5) * TEXEL_M - z);
        const index = (row * TEXELS + column) * 2;
        const light = Math.max(1 - (away / POOL_RADIUS) ** 2, 0) ** 4 * (1 - this.sums[index]!);
        this.sums[index]! += light;
        this.sums[index + 1]! += light * y;
      }
    }
  }
}
