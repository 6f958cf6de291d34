// A tally as a picture: coloured cells, or a curve when there is one feature and a number to predict.

import { contextOf } from "../app/dom.js";
import { Tally } from "./forest.js";

const PALE_CURVES = 30;

/**
 * Match a canvas to the screen's pixels, clear it, and return a context that measures in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = contextOf(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  return { context, width, height };
}

/**
 * One pixel a cell, in the leading output's colour. Returns how many cells each output leads in.
 * @type {(canvas: HTMLCanvasElement, tally: Tally) => number[]}
 */
export function paintCells(canvas, tally) {
  const { outputs, palette, fullValue } = tally.forest;
  const { totals, nx, ny } = tally;
  const colours = new Uint32Array(palette.buffer);
  const shades = colours.length / outputs;
  const shadesPerUnit = (shades - 1) / (tally.size * fullValue);
  const pixels = new Uint32Array(nx * ny);
  const wins = new Array(outputs).fill(0);
  for (let y = 0; y < ny; y++) {
    for (let x = 0; x < nx; x++) {
      const first = (y * nx + x) * outputs;
      let top = 0;
      for (let k = 1; k < outputs; k++) if (totals[first + k] > totals[first + top]) top = k;
      const shade = (totals[first + top] * shadesPerUnit + 0.5) | 0;
      pixels[(ny - 1 - y) * nx + x] = colours[top * shades + shade];
      wins[top]++;
    }
  }
  if (canvas.width !== nx || canvas.height !== ny) Object.assign(canvas, { width: nx, height: ny });
  contextOf(canvas).putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), nx), 0, 0);
  return wins;
}

/**
 * The tally's curve, over the thin, pale curves of its first few members.
 * @type {(canvas: HTMLCanvasElement, tally: Tally, colour: string, lineWidth: number, members?: number) => void}
 */
export function paintCurve(canvas, tally, colour, lineWidth, members = 0) {
  const { context, width, height } = freshContext(canvas);
  const { nx } = tally.forest;
  /** @param {Tally} curve */
  const trace = (curve) => {
    context.beginPath();
    for (let x = 0, end = 0; x < nx; x = end) {
      for (end = x + 1; end < nx && curve.totals[end] === curve.totals[x]; ) end++;
      const y = height * (1 - curve.mean(x));
      context.lineTo((width * x) / nx, y);
      context.lineTo((width * end) / nx, y);
    }
    context.stroke();
  };
  const member = new Tally(tally.forest);
  // A line one device pixel wide is several times quicker to draw than a wider one.
  Object.assign(context, { strokeStyle: tally.forest.colours.tree, lineWidth: 1 / devicePixelRatio });
  context.globalAlpha = Math.min(1, 0.22 * devicePixelRatio);
  for (let tree = 0; tree < Math.min(members, PALE_CURVES); tree++) trace(member.holdOnly(tree));
  Object.assign(context, { strokeStyle: colour, lineWidth, lineJoin: "round", globalAlpha: 1 });
  trace(tally);
}
