import { shade } from "../render/shapes";
import type { Batches } from "./batches";
import { boxFaces, type Faces, unfold, wedgeFaces } from "./block-shape";
import { drawBuilding, drawHouse } from "./buildings";
import type { Block, Look } from "./format";
import { drawLamp, drawTree } from "./props";
import { type Site, siteOf } from "./site";
import type { Surface } from "./surfaces";

export const GRASS_COLOR = "#7fb356";

type Painter = (site: Site, faces: Faces) => void;

/** Covers every face with one surface. */
function clad(surface: Surface, ownColor: string, wallBrightness = 1): Painter {
  return ({ on, color = ownColor }, { top, bottom, walls }) => {
    on(surface).polygon(top, color, unfold(top));
    for (const face of [bottom, ...walls]) {
      on(surface).polygon(face, shade(color, wallBrightness), unfold(face));
    }
  };
}

const plain = clad("plain", "#c4bdb0");

/** Looks that suit any shape. */
const CLADDINGS: Partial<Record<Look, Painter>> = {
  plain,
  pavement: clad("pavement", "#cdc6b8", 0.85),
  hazard: clad("hazard", "#f7bd1e"),
  grass({ on, color = GRASS_COLOR }, { top, bottom, walls }) {
    on("grass").polygon(top, color, unfold(top));
    for (const face of [bottom, ...walls]) on("plain").polygon(face, "#98836a");
  },
  water: ({ on, color = "#2a8fbd" }, { top }) => on("water").polygon(top, color, unfold(top)),
  lava: ({ on, color = "#ff5a1f" }, { top }) => on("lava").polygon(top, color, unfold(top)),
  mud: clad("mud", "#6b4f35"),
};

/** Looks that are a model, and so need a whole box. */
const MODELS: Partial<Record<Look, Painter>> = {
  building: drawBuilding,
  house: drawHouse,
  tree: drawTree,
  lamp: drawLamp,
};

export function drawBox(batches: Batches, block: Block): void {
  const look = block.look ?? "plain";
  (MODELS[look] ?? CLADDINGS[look] ?? plain)(siteOf(batches, block), boxFaces(block.size));
}

export function drawRamp(batches: Batches, block: Block): void {
  (CLADDINGS[block.look ?? "plain"] ?? plain)(siteOf(batches, block), wedgeFaces(block.size));
}
