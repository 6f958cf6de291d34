// Plotly's marker symbols as outlines, so that a class looks the same here as in the charts.

import { shape } from "../app/dom.js";

/** @import { Marker } from "./forest.js" */

/**
 * Corners around a circle, clockwise from `turn` degrees, taking the radii in rotation.
 * @type {(corners: number, turn: number, ...radii: number[]) => string}
 */
function outline(corners, turn, ...radii) {
  const points = Array.from({ length: corners }, (_, i) => {
    const angle = (Math.PI * turn) / 180 + (2 * Math.PI * i) / corners;
    return [Math.sin(angle), -Math.cos(angle)].map((part) => part * radii[i % radii.length]);
  });
  return `M${points.join("L")}Z`;
}

/** @type {Record<string, string>} */
const OUTLINES = {
  circle: "M1,0A1,1 0 1 1 -1,0A1,1 0 1 1 1,0Z",
  square: outline(4, 45, 1.25),
  diamond: outline(4, 0, 1.3),
  "triangle-up": outline(3, 0, 1.35),
  "triangle-down": outline(3, 180, 1.35),
  cross: outline(12, -15, 1.3, 1.3, 0.5),
};

/** @type {(symbol: string, radius: number) => Path2D} */
export function markerPath(symbol, radius) {
  const path = new Path2D();
  path.addPath(new Path2D(OUTLINES[symbol]), new DOMMatrix().scale(radius));
  return path;
}

/** A marker to set in a line of text. @param {Marker} marker */
export function markerIcon({ symbol, colour }, isFilled = true) {
  const path = shape("path", { d: OUTLINES[symbol] });
  Object.assign(path.style, { fill: isFilled ? colour : "none", stroke: colour, strokeWidth: 0.3 });
  return shape("svg", { viewBox: "-1.6 -1.6 3.2 3.2", "aria-hidden": "true" }, path);
}
