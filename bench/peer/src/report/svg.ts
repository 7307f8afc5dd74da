// Plots have no background, and colours that show on both white and black.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const WIDTH = 640;
export const [GREY, BLUE, AMBER, GREEN] = ["#77808b", "#2f81f7", "#bf7d00", "#2a9d4b"];

type Attributes = Record<string, string | number>;

export function element(name: string, attributes: Attributes, inner = ""): string {
  const pairs = Object.entries(attributes).map(([key, value]) => {
    return `${key}="${typeof value === "number" ? Number(value.toFixed(1)) : value}"`;
  });
  return `<${name} ${pairs.join(" ")}${inner ? `>${inner}</${name}>` : "/>"}`;
}

function escape(words: string): string {
  return words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

export function text(x: number, y: number, words: string, attributes: Attributes = {}): string {
  return element("text", { x, y, ...attributes }, escape(words));
}

/** The title takes the top 30 units. */
export function svg(title: string, height: number, elements: string[]): string {
  const heading = text(0, 16, title, { "font-size": 14, "font-weight": 600 });
  const attributes = {
    xmlns: "http://www.w3.org/2000/svg",
    width: WIDTH,
    height,
    viewBox: `0 0 ${WIDTH} ${height}`,
    role: "img",
    fill: GREY,
    "font-family": "system-ui, sans-serif",
    "font-size": 13,
  };
  const inner = ["", `<title>${escape(title)}</title>`, heading, ...elements, ""];
  return `${element("svg", attributes, inner.join("\n"))}\n`;
}

/** `plots` is by the file's name, less its ending. */
export function writePlots(folder: string, plots: Record<string, string>): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, plot] of Object.entries(plots))
    writeFileSync(join(folder, `${name}.svg`), plot);
}
