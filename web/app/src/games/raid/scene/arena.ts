import type { Quality } from "@tickhost/kit/page";
import {
  CanvasTexture,
  ExtrudeGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Path,
  PlaneGeometry,
  Shape,
  SRGBColorSpace,
  Vector2,
} from "three";
import { cycle } from "../../../math";
import type { Encounter, Point } from "../encounter";
import { type FloorPaint, paintFloor, penFor } from "./floor-paint";
import { type Extent, extentOf, ringsOf } from "./outline";

const RIM = "#a9bfe8";
const THICKNESS = 1.8;
const WAYMARK_COLORS = ["#ff8a8a", "#ffe27a", "#7cc7ff", "#d7a2ff"];
const LABEL_PX = 128;
/** Over telegraphs, since they are called out by these. */
const LABEL_ORDER = -1;

/** The floor, its waymarks and the sign of north. */
export class Arena extends Group {
  readonly extent: Extent;
  readonly paint: FloorPaint;

  constructor({ floor, waymarks }: Encounter, quality: Quality) {
    super();
    const tiles = floor.map(ringsOf);
    this.extent = extentOf(floor);
    this.paint = paintFloor(tiles, this.extent, RIM, quality === "low" ? 768 : 2048);
    const { texture, box } = this.paint;
    // An extrusion's faces have their own coordinates as UVs, which here are the arena's.
    const size = box.getSize(new Vector2()).x;
    texture.repeat.setScalar(1 / size);
    texture.offset.copy(box.min).divideScalar(-size);
    texture.anisotropy = quality === "low" ? 1 : 8;

    const shapes = tiles.map(([edge, ...holes]) =>
      Object.assign(new Shape(edge), { holes: holes.map((hole) => new Path(hole)) }),
    );
    const slab = new ExtrudeGeometry(shapes, { depth: THICKNESS, bevelEnabled: false });
    const side = new MeshLambertMaterial({ color: "#232a42" });
    this.add(new Mesh(slab.rotateX(Math.PI / 2), [new MeshBasicMaterial({ map: texture }), side]));

    let [letters, digits] = [0, 0];
    for (const [text, at] of waymarks) {
      const isDigit = /^\d/.test(text);
      const color = cycle(WAYMARK_COLORS, isDigit ? digits++ : letters++);
      this.add(label(at, 2.5, color, (pen) => waymark(pen, text, isDigit)));
    }
    const { centre, box: floorBox } = this.extent;
    this.add(label([centre.x, floorBox.min.y + 1.6], 2.7, RIM, north));
  }
}

function label(
  [x, z]: Point,
  size: number,
  color: string,
  draw: (pen: CanvasRenderingContext2D) => void,
): Mesh {
  const pen = penFor(LABEL_PX);
  pen.translate(LABEL_PX / 2, LABEL_PX / 2);
  Object.assign(pen, { fillStyle: color, strokeStyle: color, lineWidth: 6 });
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  draw(pen);
  const map = Object.assign(new CanvasTexture(pen.canvas), { colorSpace: SRGBColorSpace });
  const material = new MeshBasicMaterial({
    map,
    transparent: true,
    depthWrite: false,
    opacity: 0.85,
  });
  const mesh = new Mesh(new PlaneGeometry(size, size).rotateX(-Math.PI / 2), material);
  mesh.position.set(x, 0.04, z);
  mesh.renderOrder = LABEL_ORDER;
  return mesh;
}

function waymark(pen: CanvasRenderingContext2D, text: string, square: boolean): void {
  if (square) pen.roundRect(-50, -50, 100, 100, 10);
  else pen.arc(0, 0, 56, 0, 2 * Math.PI);
  pen.stroke();
  pen.globalAlpha = 0.14;
  pen.fill();
  pen.globalAlpha = 1;
  pen.font = `700 ${text.length > 2 ? 38 : 76}px system-ui, sans-serif`;
  pen.fillText(text, 0, 5, 88);
}

function north(pen: CanvasRenderingContext2D): void {
  pen.lineWidth = 10;
  pen.stroke(new Path2D("M-28-22 0-52 28-22"));
  pen.font = "700 72px system-ui, sans-serif";
  pen.fillText("N", 0, 24);
}
