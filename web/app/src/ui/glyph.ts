import "./glyph.css";

const SVG = "http://www.w3.org/2000/svg";

/** An icon of one path on a square of 24. It takes the colour of its text. */
export function glyph(outline: string): SVGElement {
  const [svg, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.classList.add("glyph");
  svg.ariaHidden = "true";
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}
