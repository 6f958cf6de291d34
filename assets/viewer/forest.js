// The forest as payload.py packs it, and the sum of its trees over the grid.

/**
 * @typedef {{ name: string, low: number, high: number, ticked: boolean }} Axis
 * @typedef {{ symbol: string, colour: string }} Marker
 * @typedef {{ dataset: string, most: number, removable: number, points: string[] }} Editing
 * @typedef {{ x: number, y: number }} Place From 0 to 1, across and up.
 * @typedef {Record<"trees" | "nx" | "ny" | "outputs" | "fullValue", number> & Record<"across" | "up" | "target", Axis>
 *   & Record<"inbag" | "palette" | "labels" | "output", Uint8Array<ArrayBuffer>> & Record<"points" | "truth", Float32Array>
 *   & { starts: Uint32Array, cells: Uint8Array, value: Uint16Array, identity: string, isCurve: boolean,
 *       classes: string[], markers: Marker[], colours: Record<string, string>, editing: Editing | null }} Forest
 */

/** @type {Record<string, new (buffer: ArrayBuffer) => unknown>} */
const ARRAY_TYPES = { uint8: Uint8Array, uint16: Uint16Array, uint32: Uint32Array, float32: Float32Array };

/** One line of JSON, then the arrays that it lists. @type {(bytes: Uint8Array) => Forest} */
export function unpack(bytes) {
  let offset = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const forest = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
  for (const [name, type, size] of forest.arrays) {
    forest[name] = new ARRAY_TYPES[type](new Uint8Array(bytes.subarray(offset, offset + size)).buffer);
    offset += size;
  }
  return forest;
}

/** @type {(forest: Forest, tree: number, row: number) => boolean} */
export function isInBag(forest, tree, row) {
  const bytesPerTree = forest.inbag.length / forest.trees;
  return Boolean(forest.inbag[tree * bytesPerTree + (row >> 3)] & (1 << (row % 8)));
}

/**
 * The sum of a run of trees in every cell. A rectangle marks only its four corners, and running sums
 * spread it over the cells inside. The values are whole numbers, so taking a tree out undoes it exactly.
 */
export class Tally {
  /** With a stride of 2, it has every second cell each way. @param {Forest} forest */
  constructor(forest, stride = 1) {
    this.forest = forest;
    this.stride = stride;
    this.nx = forest.nx / stride;
    this.ny = forest.ny / stride;
    this.corners = new Int32Array((this.ny + 1) * (this.nx + 1) * forest.outputs);
    this.totals = new Int32Array(this.ny * this.nx * forest.outputs);
    this.size = 0;
  }

  /** Hold the first `size` trees. Only the trees that join or leave are visited. @param {number} size */
  holdFirst(size) {
    this.markCorners(Math.min(size, this.size), Math.max(size, this.size), Math.sign(size - this.size));
    return this.spread(size);
  }

  /** @param {number} tree */
  holdOnly(tree) {
    this.corners.fill(0);
    this.markCorners(tree, tree + 1, 1);
    return this.spread(1);
  }

  /**
   * The mean of the trees in a cell, from 0 to 1: a class's share, or a place in the target's range.
   * @param {number} cell
   */
  mean(cell, output = 0) {
    return this.totals[cell * this.forest.outputs + output] / (this.size * this.forest.fullValue);
  }

  /** @type {(fromTree: number, toTree: number, sign: number) => void} */
  markCorners(fromTree, toTree, sign) {
    const { starts, cells, output, value, outputs } = this.forest;
    const { corners, nx, stride } = this;
    const edge = (/** @type {number} */ place) => Math.ceil(cells[place] / stride);
    /** @type {(x: number, y: number, i: number) => number} */
    const at = (x, y, i) => (edge(4 * i + y) * (nx + 1) + edge(4 * i + x)) * outputs + output[i];
    for (let i = starts[fromTree]; i < starts[toTree]; i++) {
      corners[at(0, 2, i)] += sign * value[i];
      corners[at(1, 2, i)] -= sign * value[i];
      corners[at(0, 3, i)] -= sign * value[i];
      corners[at(1, 3, i)] += sign * value[i];
    }
  }

  /** @param {number} size */
  spread(size) {
    const { outputs } = this.forest;
    const { corners, totals, nx, ny } = this;
    const width = nx * outputs;
    const above = new Int32Array(width);
    for (let y = 0; y < ny; y++) {
      const [from, to] = [y * (width + outputs), y * width];
      for (let i = 0; i < width; i++) {
        above[i] += corners[from + i];
        totals[to + i] = above[i] + (i < outputs ? 0 : totals[to + i - outputs]);
      }
    }
    this.size = size;
    return this;
  }
}
