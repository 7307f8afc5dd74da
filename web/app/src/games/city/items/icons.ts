import type { Item } from "../types";
import { lookOf } from "./catalogue";

const SVG = "http://www.w3.org/2000/svg";
const [STEEL, DARK, WOOD, BRASS] = ["#c9d2df", "#66738a", "#c0834a", "#ffc53d"];
const [RED, GREEN, OLIVE, TEAL, WHITE] = ["#f0503f", "#55c878", "#8aa353", "#4fd0dd", "#f6f8fc"];

/** Filled paths in a square of 24, from the back to the front. */
type Icon = [color: string, path: string][];

const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const thrice = (path: (x: number) => string) => [4, 10, 16].map(path).join("");

const ICONS = {
  cash: [
    [GREEN, "M1 6h22v12H1z"],
    ["#1f7a43", `${disc(12, 12, 4)}M3 11h3v2H3zM18 11h3v2h-3z`],
  ],
  phone: [
    [STEEL, "M8 1h8l2 2v18l-2 2H8l-2-2V3z"],
    ["#3577d4", "M7.5 4h9v14h-9z"],
    [DARK, disc(12, 20.5, 1.2)],
  ],
  key: [
    [BRASS, `${disc(6.5, 12, 5.5)}${disc(5.5, 12, 2)}`],
    [BRASS, "M11 10.5h12V17h-2.5v-3.5H19V16h-2.5v-2.5H11z"],
  ],
  keycard: [
    ["#5b9dff", "M1 5h22v14H1z"],
    [BRASS, "M4 8h5v4H4z"],
    [WHITE, "M4 15h16v1.5H4zM13 9h7v1.5h-7z"],
  ],
  package: [
    [WOOD, "M3 8h18v13H3z"],
    ["#dba56b", "M6 3h12l3 5H3z"],
    ["#fbe9c6", "M10.5 3h3v10h-3z"],
  ],
  crate: [
    ["#8a5a2e", "M3 3h18v18H3z"],
    ["#dba56b", "M2 2h20v20H2zM5 5v12L17 5zM19 7L7 19h12z"],
  ],
  first_aid: [
    [DARK, "M8 2h8v4h-2V4h-4v2H8z"],
    [WHITE, "M2 6h20v15H2z"],
    [RED, "M10 8.5h4v3h3v4h-3v3h-4v-3H7v-4h3z"],
  ],
  ticket: [
    ["#ffe38a", "M1 6h22v4l-2 2 2 2v4H1v-4l2-2-2-2z"],
    ["#2d5fb3", "M7 8h5l1.5 1.5v2.5L12 13.5H9V16H7zM9 9.8v2h2.5v-2zM17 8h1v8h-1z"],
  ],
  pistol: [
    [DARK, "M4 10h11v4h-5l-1 6H3l2-8z"],
    [STEEL, "M3 6h17V5h1.5v1H22v4.5H3z"],
  ],
  shotgun: [
    [STEEL, "M8 8h16v3H8z"],
    [WOOD, "M0 12l8-3.5h2V12l-3 1-6 4zM13 11h7v2.5h-7z"],
  ],
  rifle: [
    [DARK, "M0 9h6v3l-6 3zM6 12h3l-1 5H5zM11 12h3l1.5 6-3 1z"],
    [STEEL, "M5 8h3V6h5v2h6v1h5v1.5h-5V12H5z"],
  ],
  launcher: [
    [DARK, "M7 13h3v6H7zM13 13h2v4h-2zM9 5h4v3H9z"],
    [OLIVE, "M0 7l3 1h15v5H3l-3 1z"],
    [RED, "M18 7.5h2l4 3-4 3h-2z"],
  ],
  grenade: [
    [OLIVE, disc(11, 15, 7.5)],
    ["#55682f", "M4 12.5h14v1H4zM4 17h14v1H4zM10.5 8h1v14h-1z"],
    [STEEL, "M8 3h7l6 8-1.5 1L14 6v2H8z"],
  ],
  tranquilizer: [
    [DARK, "M3 11h9v3H9l-1 6H2z"],
    [TEAL, "M2 7h14v1.5h7V10h-7v2H2z"],
    [RED, "M6 4h7v2.5H6z"],
  ],
  pistol_ammo: [
    [BRASS, thrice((x) => `M${x} 12h4.5v7h-4.5z`)],
    [WOOD, thrice((x) => `M${x} 11.5q2.25-9 4.5 0z`)],
  ],
  shells: [
    [RED, thrice((x) => `M${x} 5h4.5v11h-4.5z`)],
    [BRASS, thrice((x) => `M${x} 16h4.5v4h-4.5z`)],
  ],
  rifle_ammo: [
    [BRASS, thrice((x) => `M${x} 11l1-2h2l1 2v11h-4z`)],
    [STEEL, thrice((x) => `M${x + 1} 9V5l1-4 1 4v4z`)],
  ],
  rocket: [
    [OLIVE, "M9 8h6v9l4 5H5l4-5z"],
    [RED, "M9 8q0-4 3-7 3 3 3 7z"],
  ],
  dart: [
    [STEEL, "M15 8l7-6-6 7z"],
    [TEAL, "M6 15l8-8 3 3-8 8z"],
    [RED, "M1 17l5-2 3 3-2 5-1-5z"],
  ],
  other: [
    ["#c79bff", "M7 3h10l5 6-10 13L2 9z"],
    ["#ecdcff", "M7 3h10l-1.5 6h-7z"],
  ],
} satisfies Record<string, Icon>;

export function iconOf(item: Item): SVGSVGElement {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("fill-rule", "evenodd");
  svg.ariaHidden = "true";
  for (const [color, outline] of lookOf<Icon>(item, ICONS)) {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("fill", color);
    path.setAttribute("d", outline);
  }
  return svg;
}
