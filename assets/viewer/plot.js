// A large plot: a canvas for the prediction, another for the points and the truth, and its axes.

import { clamp, element, part } from "../app/dom.js";
import { markerPath } from "./markers.js";
import { freshContext } from "./painting.js";
import { tickText } from "./words.js";

/** @import { Axis, Forest, Place } from "./forest.js" */

const TICKS = 6;

/**
 * Round values along an axis, each with its place from 0 to 1.
 * @type {(axis: Axis) => [text: string, place: number][]}
 */
function ticks({ low, high }) {
  const power = 10 ** Math.floor(Math.log10((high - low) / TICKS));
  const step = power * ([1, 2, 5].find((multiple) => (high - low) / (multiple * power) <= TICKS) ?? 10);
  const first = Math.ceil(low / step);
  const values = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
  return values.map((value) => [tickText(value), (value - low) / (high - low)]);
}

/** @type {(className: string, axis: Axis) => HTMLElement} */
function axisElement(className, axis) {
  const marks = (axis.ticked ? ticks(axis) : []).map(([text, place]) =>
    element("span.tick", { style: `--place: ${place}` }, text),
  );
  return element(`.axis.${className}`, { ariaHidden: "true" }, marks, element("span.name", axis.name));
}

export class Plot {
  /** @param {HTMLElement} section */
  constructor(section) {
    this.frame = part(section, ".plot");
    this.area = part(section, ".area");
    this.readout = part(section, ".readout");
    this.prediction = element("canvas.prediction");
    this.overlay = element("canvas.overlay");
    this.area.append(this.prediction, this.overlay, element(".cursor"));
  }

  /** @param {Forest} forest */
  drawAxes(forest) {
    for (const old of this.frame.querySelectorAll(".axis")) old.remove();
    this.frame.append(axisElement("across", forest.across), axisElement("up", forest.up));
  }

  /**
   * The truth, dashed, then the training points: hollow unless `isFilled(row)`.
   * @type {(forest: Forest, isFilled?: (row: number) => boolean) => void}
   */
  drawOverlay(forest, isFilled = () => true) {
    const { context, width, height } = freshContext(this.overlay);
    const { color: ink, outlineColor: paper } = getComputedStyle(this.overlay);
    const { truth, points, labels, markers } = forest;

    Object.assign(context, { strokeStyle: ink, lineWidth: 1.5 });
    context.setLineDash([5, 4]);
    for (let i = 0; i < truth.length; i += 2) {
      const startsLine = i === 0 || Number.isNaN(truth[i - 2]);
      context[startsLine ? "moveTo" : "lineTo"](width * truth[i], height * (1 - truth[i + 1]));
    }
    context.stroke();
    context.setLineDash([]);

    const radius = clamp((0.18 * width) / Math.sqrt(labels.length), 1.5, forest.isCurve ? 2.3 : 4.5);
    const shapes = markers.map(({ symbol }) => markerPath(symbol, radius));
    const screen = context.getTransform();
    labels.forEach((label, row) => {
      const colour = markers[label].colour;
      const filled = isFilled(row);
      context.setTransform(screen);
      context.translate(width * points[2 * row], height * (1 - points[2 * row + 1]));
      context.fillStyle = filled ? colour : paper;
      context.strokeStyle = filled ? paper : colour;
      context.lineWidth = radius * (filled ? 0.2 : 0.36);
      context.fill(shapes[label]);
      context.stroke(shapes[label]);
    });
  }

  /** Where a pointer is, from 0 to 1 across and up. @param {MouseEvent} event */
  placeOf({ clientX, clientY }) {
    const box = this.area.getBoundingClientRect();
    return { x: (clientX - box.left) / box.width, y: (box.bottom - clientY) / box.height };
  }

  /**
   * The nearest training row within `reach` pixels of a place, or null.
   * @type {(forest: Forest, place: Place, reach: number) => number | null}
   */
  rowNear({ points, labels }, { x, y }, reach) {
    const { clientWidth: width, clientHeight: height } = this.area;
    let nearest = null;
    for (let row = 0; row < labels.length; row++) {
      const distance = Math.hypot(width * (points[2 * row] - x), height * (points[2 * row + 1] - y));
      if (distance <= reach) [nearest, reach] = [row, distance];
    }
    return nearest;
  }
}
