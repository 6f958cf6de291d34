// A chart, redrawn in place, with its keys and its words.

import { element, whenChanged } from "./dom.js";
import { drawFigure, erase, figureOf, plotly } from "./plotly.js";
import { Pointing } from "./pointing.js";
import { patch } from "./stills.js";
import { ChartWords } from "./words.js";

/** @import { Plot } from "./plotly.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Chart } from "./types.js" */

const KEY_HINTS = {
  "": "",
  targets: "Choose with the arrow keys",
  plane: "Move the point with the arrow keys",
  across: "Move the line with the left and right arrows",
  up: "Move the line with the up and down arrows",
};

export class ChartView {
  /** @type {Plot} */
  plot = element(".plot", { ariaHidden: "true" });
  /** It covers the plot during a drag. */
  still = element(".still", { ariaHidden: "true" });
  picture = element(".chart", { role: "img" }, this.plot, this.still);
  /** It takes the focus for a chart that can be pointed at. A screen reader would keep the arrows of an image. */
  keys = element(".chart-keys", { role: "application", tabIndex: 0, onkeydown: (event) => this.pointing.press(event) });
  words = new ChartWords();
  node = element(".charted", this.picture, this.keys, this.words.opener, this.words.node);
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
    this.pointing = new Pointing(shell, stage.controls, this.plot);
    this.stills = stage.stills;
    this.place = place;
    this.picture.addEventListener("pointerdown", (event) => this.pointing.startDrag(event), true);
    this.picture.addEventListener("click", (event) => this.pointing.pick(event), true);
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
    this.pointing.pointer = chart.pointer;
    this.picture.ariaLabel = chart.alt;
    this.picture.dataset.pointer = this.pointing.kind;
    Object.assign(this.keys, { hidden: !chart.pointer, ariaLabel: KEY_HINTS[this.pointing.kind] });
    this.words.draw(chart);
    this.node.dataset.name = chart.name;
    this.picture.style.setProperty("--height", `${JSON.parse(chart.layouts[this.shell.view.screen]).height}px`);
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

  close() {
    this.chart = null;
    this.resizing.disconnect();
    erase(this.plot);
  }
}
