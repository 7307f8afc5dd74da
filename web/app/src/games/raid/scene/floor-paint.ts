import { Box2, CanvasTexture, SRGBColorSpace, type Vector2 } from "three";
import { scatter } from "../../../math";
import { element } from "../../../ui/dom";
import type { Extent } from "./outline";

const SLAB = 2.5;
const MOST_SLABS = 80;

/** The floor from above. Its alpha says where there is any. */
export interface FloorPaint {
  texture: CanvasTexture;
  /** The square of the arena that it covers. */
  box: Box2;
}

/** `tiles` are each an edge and any hole. The rim glows where the whole floor ends. */
export function paintFloor(
  tiles: Vector2[][][],
  extent: Extent,
  rim: string,
  px: number,
): FloorPaint {
  const { centre, radius } = extent;
  const half = radius * 1.04 + 0.5;
  const box = new Box2(centre.clone().subScalar(half), centre.clone().addScalar(half));
  const scale = px / (2 * half);
  const [floor, abyss] = [penFor(px), penFor(px)];
  const toArena = (pen: CanvasRenderingContext2D) =>
    pen.setTransform(scale, 0, 0, scale, -box.min.x * scale, -box.min.y * scale);

  toArena(floor);
  const stone = floor.createRadialGradient(centre.x, centre.y, 0, centre.x, centre.y, radius);
  stone.addColorStop(0, "#3a445c");
  stone.addColorStop(1, "#232a3d");
  floor.fillStyle = floor.strokeStyle = stone;
  // The stroke seals the seam between tiles that only touch.
  floor.lineWidth = 2 / scale;
  for (const rings of tiles) {
    const path = pathOf(rings);
    floor.fill(path, "evenodd");
    floor.stroke(path);
  }

  abyss.fillStyle = rim;
  abyss.fillRect(0, 0, px, px);
  abyss.globalCompositeOperation = "destination-out";
  abyss.drawImage(floor.canvas, 0, 0);

  floor.globalCompositeOperation = "source-atop";
  engrave(floor, extent, half);
  floor.resetTransform();
  // Copies of the void, shifted all round, reach a little way onto the floor.
  for (const [width, alpha] of [
    [0.9, 0.02],
    [0.45, 0.03],
    [0.16, 0.6],
  ] as const) {
    floor.globalAlpha = alpha;
    for (let turn = 0; turn < 8; turn++) {
      const [angle, reach] = [(turn * Math.PI) / 4, width * scale];
      floor.drawImage(abyss.canvas, Math.cos(angle) * reach, Math.sin(angle) * reach);
    }
  }

  const texture = new CanvasTexture(floor.canvas);
  return { texture: Object.assign(texture, { colorSpace: SRGBColorSpace, flipY: false }), box };
}

/** Slabs, rings and spokes about the centre, to judge distances and bearings by. */
function engrave(pen: CanvasRenderingContext2D, { centre, radius }: Extent, half: number): void {
  const slab = SLAB * Math.ceil((2 * half) / SLAB / MOST_SLABS);
  const count = Math.ceil(half / slab);
  pen.translate(centre.x, centre.y);
  pen.lineWidth = slab / 50;
  pen.strokeStyle = "rgb(8 12 24 / 30%)";
  for (let x = -count; x < count; x++) {
    for (let z = -count; z < count; z++) {
      pen.fillStyle = `rgb(190 205 255 / ${scatter(x, z) * 0.04})`;
      pen.fillRect(x * slab, z * slab, slab, slab);
      pen.strokeRect(x * slab, z * slab, slab, slab);
    }
  }
  pen.strokeStyle = "rgb(190 210 255 / 13%)";
  pen.lineWidth = slab / 32;
  pen.beginPath();
  for (let ring = 2 * slab; ring < radius; ring += 2 * slab) {
    pen.moveTo(ring, 0);
    pen.arc(0, 0, ring, 0, 2 * Math.PI);
  }
  for (let spoke = 0; spoke < 8; spoke++) {
    const [x, z] = [Math.cos((spoke * Math.PI) / 4), Math.sin((spoke * Math.PI) / 4)];
    const from = spoke % 2 === 0 ? 0 : 2 * slab;
    pen.moveTo(x * from, z * from);
    pen.lineTo(x * radius, z * radius);
  }
  pen.stroke();
}

function pathOf(rings: Vector2[][]): Path2D {
  const path = new Path2D();
  for (const ring of rings) {
    ring.forEach(({ x, y }, index) => (index === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
    path.closePath();
  }
  return path;
}

export function penFor(px: number): CanvasRenderingContext2D {
  // It is read once, into a texture, so a canvas on the GPU would gain nothing.
  return element("canvas", { width: px, height: px }).getContext("2d", {
    willReadFrequently: true,
  })!;
}
