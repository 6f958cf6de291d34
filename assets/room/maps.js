// The plane in SVG: rows, one tree's boxes, and the vote of many.

import { shape } from "../app/dom.js";
import { regionsText } from "../app/regions.js";
import { isInside, SIDE } from "./tree.js";

/** @import { Child } from "../app/dom.js" */
/** @import { Box, Leaf } from "./types.js" */

const CLASSES = ["blue", "orange"];

/** Where each class wins the vote of these trees, or of one. @param {Leaf[][]} trees */
export function treeText(...trees) {
  const leaves = trees.flat();
  if (!leaves.length) return "There are no trees yet.";
  return regionsText(["Blue", "Orange"], (x, y) => {
    const answers = leaves.filter((leaf) => isInside(leaf, [x * SIDE, y * SIDE])).map(({ answer }) => answer);
    return Number(2 * answers.filter(Boolean).length > answers.length);
  });
}

/** x2 runs upwards. @type {(label: string, ...layers: Child[]) => SVGElement} */
export const map = (label, ...layers) =>
  shape(
    "svg",
    { class: "map", viewBox: `0 0 ${SIDE} ${SIDE}`, role: "img", "aria-label": label },
    shape("g", { transform: `matrix(1 0 0 -1 0 ${SIDE})` }, ...layers),
  );

/** @type {(box: Box, kind: string) => SVGElement} */
export const box = ({ low, high }, kind) =>
  shape("rect", { class: kind, x: low[0], y: low[1], width: high[0] - low[0], height: high[1] - low[1] });

/** @param {Leaf[]} leaves */
export const boxes = (leaves) => leaves.map((leaf) => box(leaf, `leaf ${CLASSES[leaf.answer]}`));

/** A row's area is how often it is in the bag. @type {(rows: number[][], bag?: number[]) => SVGElement[]} */
export const marks = (rows, bag = rows.map(() => 1)) =>
  rows.flatMap(([x, y, label], i) => {
    const r = 1.35 * Math.sqrt(bag[i]);
    if (!r) return [];
    return label
      ? shape("path", { class: "mark orange", d: `M${x} ${y + 1.5 * r}l${1.3 * r} ${-2.25 * r}h${-2.6 * r}z` })
      : shape("circle", { class: "mark blue", cx: x, cy: y, r });
  });

/**
 * Each cell takes the winner's colour, the deeper the clearer the win. A line runs where the winner changes.
 * @param {Leaf[][]} trees
 */
export function vote(trees) {
  const lead = Array.from({ length: SIDE }, () => new Int16Array(SIDE));
  for (const { low, high, answer } of trees.flat()) {
    for (let x = low[0]; x < high[0]; x++) for (let y = low[1]; y < high[1]; y++) lead[x][y] += answer ? 1 : -1;
  }
  const cellsBy = new Map();
  let border = "";
  lead.forEach((column, x) => {
    let start = 0;
    column.forEach((here, y) => {
      if (x && here > 0 !== lead[x - 1][y] > 0) border += `M${x} ${y}v1`;
      if (y && here > 0 !== column[y - 1] > 0) border += `M${x} ${y}h1`;
      if (column[y + 1] === here) return;
      cellsBy.set(here, `${cellsBy.get(here) ?? ""}M${x} ${start}h1V${y + 1}h-1z`);
      start = y + 1;
    });
  });
  const shades = [...cellsBy].map(([here, d]) =>
    shape("path", {
      class: `shade ${CLASSES[Number(here > 0)]}`,
      d,
      "fill-opacity": (0.5 * Math.abs(here)) / (trees.length || 1),
    }),
  );
  return [...shades, shape("path", { class: "border", d: border })];
}

/** The classes of plane.py meet along the diagonal. */
export const truth = () => shape("path", { class: "truth", d: `M0 0L${SIDE} ${SIDE}` });
