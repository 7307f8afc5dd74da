import { CanvasTexture, Matrix4, Mesh, MeshBasicMaterial, SRGBColorSpace } from "three";
import type { Placed, StationSite, StationSort } from "../../../level/format";
import { Shapes } from "../../../render/shapes";
import { STATION_NAMES } from "../items/names";
import { frameOf } from "./placing";
import { SIGN_PLACES } from "./station-models";

/** These have a sign even with no name of their own. */
const TRADES = new Set<StationSort>(["shop", "garage", "pump", "cash_machine", "vending_machine"]);
const [WIDTH, HEIGHT, COLUMNS] = [256, 64, 8];
const ABOUT_TURN = new Matrix4().makeRotationY(Math.PI);

function textOf({ name, sort }: StationSite): string | undefined {
  return name ?? (TRADES.has(sort) ? STATION_NAMES[sort] : undefined);
}

/** The names over a level's stations, as one mesh with one texture, if there are any. */
export function signsOf(sites: readonly StationSite[]): Mesh | undefined {
  return boardsOf(
    sites.flatMap((site) => {
      const [text, place] = [textOf(site), SIGN_PLACES[site.sort]];
      return text === undefined || !place ? [] : [{ site, text, y: place[0], width: place[1] }];
    }),
  );
}

/** Words that are read from both sides, at the height `y` over a site. */
export interface Board {
  site: Placed;
  text: string;
  y: number;
  width: number;
}

export function boardsOf(boards: readonly Board[]): Mesh | undefined {
  const texts = [...new Set(boards.map(({ text }) => text))];
  if (texts.length === 0) return undefined;
  const rows = Math.ceil(texts.length / COLUMNS);
  const shapes = new Shapes();
  for (const { site, text, y, width } of boards) {
    const cell = texts.indexOf(text);
    const [x, half] = [width / 2, (width * HEIGHT) / WIDTH / 2];
    const [left, top] = [(cell % COLUMNS) / COLUMNS, 1 - Math.floor(cell / COLUMNS) / rows];
    const [right, bottom] = [left + 1 / COLUMNS, top - 1 / rows];
    for (const frame of [frameOf(site), frameOf(site).multiply(ABOUT_TURN)]) {
      shapes.within(frame).polygon(
        [
          [-x, y - half, 0],
          [x, y - half, 0],
          [x, y + half, 0],
          [-x, y + half, 0],
        ],
        "#ffffff",
        [
          [left, bottom],
          [right, bottom],
          [right, top],
          [left, top],
        ],
      );
    }
  }
  const geometry = shapes.geometry();
  geometry.setAttribute("uv", geometry.getAttribute("pattern"));
  return new Mesh(geometry, new MeshBasicMaterial({ map: paint(texts, rows) }));
}

function paint(texts: string[], rows: number): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: WIDTH * COLUMNS,
    height: HEIGHT * rows,
  });
  const pen = canvas.getContext("2d")!;
  pen.fillStyle = "#141c2b";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.font = "700 36px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = pen.strokeStyle = "#ffd76e";
  pen.lineWidth = 2;
  texts.forEach((text, cell) => {
    const [x, y] = [(cell % COLUMNS) * WIDTH, Math.floor(cell / COLUMNS) * HEIGHT];
    pen.strokeRect(x + 4, y + 4, WIDTH - 8, HEIGHT - 8);
    pen.fillText(text, x + WIDTH / 2, y + HEIGHT / 2 + 2, WIDTH - 24);
  });
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}
