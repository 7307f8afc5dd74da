import { Color, MathUtils, Vector3 } from "three";
import type { AerialPhoto } from "../../../render/aerial-photo";
import { element } from "../../../ui/dom";
import type { Land } from "../land/land";
import { soilColor } from "../land/soil";
import { Survey } from "../land/survey";

const PIXELS = 112;
const M_PER_PIXEL = 3;
/** The chart moves in steps of this many metres, each a whole number of pixels. */
const STRIDE = 72;
const RIVER = new Color("#3f9be0");
const BEYOND = new Color("#141c2b");
const STONE = "#efe6d2";
const LIGHT = new Vector3(0.6, 0.6, -0.5).normalize();
const color = new Color();
const normal = new Vector3();

/** A painted map of the land around a point, which follows that point. */
export class Chart implements AerialPhoto {
  readonly image = element("canvas", { width: PIXELS, height: PIXELS });
  readonly span = PIXELS * M_PER_PIXEL;
  /** How far from the followed point it is sure to reach. */
  readonly range = this.span / 2 - STRIDE * 0.75;
  x = Infinity;
  z = Infinity;

  constructor(private readonly land: Land) {}

  follow(x: number, z: number): void {
    const half = this.span / 2;
    const stray = Math.max(Math.abs(x - this.x - half), Math.abs(z - this.z - half));
    if (stray <= half - this.range) return;
    this.x = Math.round(x / STRIDE) * STRIDE - half;
    this.z = Math.round(z / STRIDE) * STRIDE - half;
    const pen = this.image.getContext("2d")!;
    pen.putImageData(this.paintGround(), 0, 0);
    pen.setTransform(1 / M_PER_PIXEL, 0, 0, 1 / M_PER_PIXEL, 0, 0);
    pen.fillStyle = STONE;
    for (const {
      pos,
      half: [x1, , z1],
    } of this.land.blocks) {
      pen.fillRect(pos[0] - x1 - this.x, pos[2] - z1 - this.z, 2 * x1, 2 * z1);
    }
  }

  private paintGround(): ImageData {
    const middle = M_PER_PIXEL / 2;
    const tile = { x: this.x + middle, z: this.z + middle, size: this.span };
    const survey = new Survey(this.land, tile, PIXELS);
    const pixels = new ImageData(PIXELS, PIXELS);
    const bytes = new DataView(pixels.data.buffer);
    for (let at = 0; at < PIXELS * PIXELS; at++) {
      const [i, j] = [at % PIXELS, Math.floor(at / PIXELS)];
      const spot = survey.spot(i, j);
      // The beach is narrower than a pixel, and would show as dots.
      soilColor({ ...spot, height: Math.max(spot.height, 2), slope: 0 }, 0.6, color).multiplyScalar(
        0.3 + survey.normal(i, j, normal).dot(LIGHT) * 1.1,
      );
      color.lerp(RIVER, 1 - MathUtils.smoothstep(spot.height, -1.5, 1.2));
      if (this.land.roomAt(spot.x, spot.z) < 0) color.lerp(BEYOND, 0.85);
      bytes.setUint32(at * 4, color.getHex() * 256 + 255);
    }
    return pixels;
  }
}
