// A tree that is grown by hand, by the rules of classroom/room/trees.py. A row is [x1, x2, class].

/** @import { Box, Cut, Leaf } from "./types.js" */

export const SIDE = 100;

/** @type {(box: Box, point: number[]) => boolean} */
export const isInside = ({ low, high }, point) => [0, 1].every((f) => low[f] <= point[f] && point[f] < high[f]);

/** @typedef {Leaf & { box: number, counts: number[] }} GrownLeaf */

/**
 * The leaves after these cuts, each [box, feature, place]. A cut parts box n into 2n and 2n + 1.
 * @type {(rows: number[][], bag: number[], cuts: Cut[]) => GrownLeaf[]}
 */
export function grow(rows, bag, cuts) {
  /** @type {(box: number, low: number[], high: number[], tie: number) => GrownLeaf} */
  const leaf = (box, low, high, tie) => {
    const counts = [0, 0];
    for (const [i, row] of rows.entries()) if (isInside({ low, high }, row)) counts[row[2]] += bag[i];
    return { box, low, high, counts, answer: counts[0] === counts[1] ? tie : Number(counts[1] > counts[0]) };
  };
  let leaves = [leaf(1, [0, 0], [SIDE, SIDE], 0)];
  for (const [parted, feature, place] of cuts) {
    leaves = leaves.flatMap((each) => {
      const { box, low, high, answer } = each;
      if (box !== parted) return [each];
      return [
        leaf(2 * box, low, high.with(feature, place), answer),
        leaf(2 * box + 1, low.with(feature, place), high, answer),
      ];
    });
  }
  return leaves;
}

/** Each leaf's Gini impurity, weighted by its share of the rows. @param {GrownLeaf[]} leaves */
export function impurity(leaves) {
  /** @param {(blue: number, orange: number) => number} term */
  const sum = (term) => leaves.reduce((total, { counts: [blue, orange] }) => total + term(blue, orange), 0);
  return sum((blue, orange) => (2 * blue * orange) / (blue + orange || 1)) / sum((blue, orange) => blue + orange);
}

/** Leaves as the server sends them. @param {number[][]} leaves */
export const unpacked = (leaves) =>
  leaves.map(([left, bottom, right, top, answer]) => ({ low: [left, bottom], high: [right, top], answer }));
