// What the viewer says. Names come from the visitor's table, so they only ever become text nodes.

import { regionsText } from "../app/regions.js";

/** @import { Axis, Forest, Place, Tally } from "./forest.js" */

const CLASSES_NAMED = 3;

/** @param {string} text */
const withMinus = (text) => text.replace("-", "−");
/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;
/** @type {(axis: Axis, place: number) => number} */
export const valueAt = ({ low, high }, place) => low + place * (high - low);

/** @param {number} value */
export function tickText(value) {
  const notation = Math.abs(value) >= 1e4 ? "compact" : "standard";
  return withMinus((value + 0).toLocaleString("en", { notation, maximumSignificantDigits: 12 }));
}

/**
 * The value at a place on an axis, to about a hundredth of the axis or finer.
 * @type {(axis: Axis, place: number) => string}
 */
export function valueText(axis, place) {
  const decimals = Math.min(20, Math.max(0, 2 - Math.floor(Math.log10(axis.high - axis.low))));
  return withMinus(valueAt(axis, place).toFixed(decimals));
}

/** @type {(forest: Forest, place: Place) => string} */
export function placeText({ across, up, ny }, { x, y }) {
  const first = `${across.name} = ${valueText(across, x)}`;
  return ny === 1 ? first : `${first}, ${up.name} = ${valueText(up, y)}`;
}

/** The largest of the classes' shares, named. @type {(forest: Forest, shareOf: (k: number) => number) => string} */
function sharesText({ classes }, shareOf) {
  const ranked = classes.map((name, k) => ({ name, share: shareOf(k) })).sort((a, b) => b.share - a.share);
  const named = ranked.filter(({ share }) => share > 0).slice(0, CLASSES_NAMED);
  return named.map(({ name, share }) => `${name} ${percent(share)}`).join(", ");
}

/** @type {(tally: Tally, cell: number) => string} */
export function predictionText(tally, cell) {
  const { classes, target } = tally.forest;
  if (classes.length) return sharesText(tally.forest, (k) => tally.mean(cell, k));
  return `${target.name} = ${valueText(target, tally.mean(cell))}`;
}

/**
 * A plot's text alternative. `wins` counts the cells in which each class leads.
 * @type {(subject: string, tally: Tally, wins: number[]) => string}
 */
export function description(subject, tally, wins) {
  const { across, up, target, classes, nx, ny } = tally.forest;
  const opening = `${subject}, over ${across.name}${ny === 1 ? "" : ` and ${up.name}`}.`;
  if (classes.length) {
    const regions = regionsText(classes, (x, y) => {
      const shares = classes.map((_, k) => tally.mean(Math.floor(y * ny) * nx + Math.floor(x * nx), k));
      return shares.indexOf(Math.max(...shares));
    });
    return `${opening} Share of the map: ${sharesText(tally.forest, (k) => wins[k] / (nx * ny))}. ${regions}`;
  }
  let [least, most] = [0, 0];
  tally.totals.forEach((total, cell, totals) => {
    if (total < totals[least]) least = cell;
    if (total > totals[most]) most = cell;
  });
  const [from, to] = [least, most].map((cell) => valueText(target, tally.mean(cell)));
  const [low, high] = [least, most].map((cell) =>
    placeText(tally.forest, { x: ((cell % nx) + 0.5) / nx, y: (Math.floor(cell / nx) + 0.5) / ny }),
  );
  return `${opening} It predicts ${target.name} from ${from} to ${to}. It is lowest at ${low}, and highest at ${high}.`;
}
