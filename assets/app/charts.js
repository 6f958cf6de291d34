// A chart, redrawn in place. Pointing is worked out from the pointer's own position, for mouse and finger.

import { clamp, element, whenChanged } from "./dom.js";
import { drawFigure, erase, figureOf, plotly } from "./plotly.js";
import { patch } from "./stills.js";

/** @import { Plot } from "./plotly.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Chart } from "./types.js" */

export class ChartView {
  /** @type {Plot} */
  plot = element(".plot", { ariaHidden: "true" });
  /** It covers the plot during a drag. */
  still = element(".still", { ariaHidden: "true" });
  node = element(".chart", { role: "img" }, this.plot, this.still);
  /** @type {Chart | null} */
  chart = null;
  isDragged = false;
  /** The style sheet decides it. @type {{ width: number, height: number } | null} */
  size = null;
  /** @type {Promise<unknown>} */
  drawn = Promise.resolve();

  /**
   * @param {Shell} shell
   * @param {Stage} stage
   * @param {number} place Which of the stage's pictures it is.
   */
  constructor(shell, stage, place) {
    this.shell = shell;
    this.controls = stage.controls;
    this.stills = stage.stills;
    this.place = place;
    this.node.addEventListener("pointerdown", (event) => this.startDrag(event), true);
    this.node.addEventListener("click", (event) => this.pick(event), true);
    this.resizing = new ResizeObserver(() => {
      this.measure();
      if (this.chart) this.draw(this.chart, this.isDragged);
    });
    this.resizing.observe(this.node);
  }

  measure() {
    this.size = { width: this.node.clientWidth, height: this.node.clientHeight };
  }

  /** A chart that leads to another tab is one of several, which share the screen's height. @param {Chart} chart */
  figureOf(chart) {
    const { width = 0, height } = this.size ?? {};
    const figure = figureOf(chart, this.shell.view.screen, width, chart.leadsTo ? height : undefined);
    // Each place has clip paths of its own.
    return { ...figure, key: this.place + figure.key };
  }

  /** @type {(chart: Chart, isDragged: boolean) => Promise<void>} */
  async draw(chart, isDragged) {
    Object.assign(this, { chart, isDragged });
    this.node.ariaLabel = chart.alt;
    this.node.dataset.pointer = chart.pointer ? ("settings" in chart.pointer ? "targets" : "place") : "";
    this.node.style.setProperty("--height", `${JSON.parse(chart.layouts[this.shell.view.screen]).height}px`);
    await plotly();
    if (!this.size?.width) this.measure();
    const isLatest = () => chart === this.chart && isDragged === this.isDragged;
    if (!this.size?.width || !isLatest()) return;
    const figure = this.figureOf(chart);
    const still = isDragged ? (await this.stills.get(this.place, figure)).node : null;
    if (!still) {
      whenChanged(this.plot, figure.key, () => {
        // While hovering, Plotly covers the page to follow a press, and the click would never arrive.
        this.drawn = drawFigure(this.plot, figure, Boolean(chart.pointer || chart.leadsTo));
      });
      await this.drawn;
    }
    if (isLatest()) this.cover(still);
  }

  /** @param {HTMLElement | null} still */
  cover(still) {
    if (still) patch(this.still, still);
    else if (this.still.firstChild) this.still.replaceChildren();
    this.plot.classList.toggle("behind", Boolean(still));
  }

  /** Where a pointer is, from 0 to 1 across and up the axes, and their lengths in pixels. @param {MouseEvent} event */
  placeOf({ clientX, clientY }) {
    const { left, top } = this.plot.getBoundingClientRect();
    const { xaxis, yaxis } = this.plot._fullLayout;
    const [width, height] = [xaxis._length, yaxis._length];
    return {
      x: (clientX - left - xaxis._offset) / width,
      y: 1 - (clientY - top - yaxis._offset) / height,
      width,
      height,
    };
  }

  /** A chart that moves one slider is dragged like that slider. @param {PointerEvent} event */
  startDrag(event) {
    const pointer = this.plot._fullLayout && this.chart?.pointer;
    if (!pointer || "settings" in pointer || (pointer.across && pointer.up)) return;
    this.controls
      .slider(pointer.across ?? pointer.up)
      ?.dragFrom(event, (at) => this.placeOf(at)[pointer.across ? "x" : "y"]);
  }

  /** @param {MouseEvent} event */
  pick(event) {
    const pointer = this.plot._fullLayout ? this.chart?.pointer : null;
    if (!pointer) return;
    const { x, y, width, height } = this.placeOf(event);
    if ("settings" in pointer) {
      const distances = pointer.x.map((_, i) => Math.hypot(width * (pointer.x[i] - x), height * (pointer.y[i] - y)));
      const nearest = distances.indexOf(Math.min(...distances));
      this.shell.move(Object.fromEntries(Object.entries(pointer.settings).map(([key, all]) => [key, all[nearest]])));
      return;
    }
    const [across, up] = [pointer.across, pointer.up].map((key) => this.controls.slider(key)?.widget);
    /** @type {(scale: { low: number, high: number, step: number }, share: number) => number} */
    const valueAt = ({ low, high, step }, share) =>
      Number((low + step * Math.round((clamp(share, 0, 1) * (high - low)) / step)).toFixed(6));
    if (across && up) this.shell.move({ [across.key]: valueAt(across, x), [up.key]: valueAt(up, y) });
  }

  close() {
    this.chart = null;
    this.resizing.disconnect();
    erase(this.plot);
  }
}
