/** Outlines on a square of 16. A font's symbols differ between systems, and some are emoji. */
const PATHS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  stepBack: "M9 3v10L2 8zM11 3h2v10h-2z",
  stepOn: "M7 3v10l7-5zM3 3h2v10H3z",
  previous: "M1 3h2v10H1zM9 3v10L3 8zM15 3v10L9 8z",
  next: "M13 3h2v10h-2zM7 3v10l6-5zM1 3v10l6-5z",
  bookmark: "M4 2h8v12l-4-3-4 3z",
};

export type IconName = keyof typeof PATHS;

const SVG = "http://www.w3.org/2000/svg";

export function icon(name: IconName): SVGElement {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", name);
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
