// A chart, redrawn in place. Pointing is worked out from the pointer's own position, for mouse and finger.

import { clamp, element, whenChanged } from "./dom.js";

/** @import { Controls } from "./controls.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Chart, Params } from "./types.js" */

/** The codes that charts/style.py uses for the theme's colours. */
const THEMED = { "#000036": "--soft", "#000037": "--ink", "#000038": "--paper", "#000039": "--faint" };
const CONFIG = { displayModeBar: false, showTips: false, doubleClick: false };

/** @type {{ src: string, loading: Promise<any> | null }} */
const script = { src: "", loading: null };

/** @type {(src: string, options?: { lazily: boolean }) => void} */
export function loadPlotly(src, options) {
  script.src = src;
  if (!options?.lazily) plotly().catch(() => {});
}

function plotly() {
  script.loading ??= new Promise((resolve, reject) => {
    const onload = () => resolve(Reflect.get(window, "Plotly"));
    const onerror = () => {
      script.loading = null;
      reject(new Error("Plotly did not arrive."));
    };
    document.head.append(element("script", { src: script.src, onload, onerror }));
  });
  return script.loading;
}

/** @type {{ colours: Params, font: string }} */
const theme = { colours: {}, font: "" };

/** Plotly reads only plain colours, so each of the page's own is painted once and read back. @param {Element} node */
export function readTheme(node) {
  const style = getComputedStyle(node);
  const context = /** @type {CanvasRenderingContext2D} */ (
    element("canvas").getContext("2d", { willReadFrequently: true })
  );
  for (const [code, name] of Object.entries(THEMED)) {
    context.fillStyle = style.getPropertyValue(name);
    context.fillRect(0, 0, 1, 1);
    theme.colours[code] = `rgb(${context.getImageData(0, 0, 1, 1).data.slice(0, 3)})`;
  }
  theme.font = style.fontFamily;
}

/** @param {string} json */
const themed = (json) => JSON.parse(json.replace(/#00003[6-9]/g, (code) => theme.colours[code]));

export class ChartView {
  /** Plotly keeps the figure on its node. @type {HTMLElement & { data?: any, layout?: any, _fullLayout?: any }} */
  plot = element(".plot", { ariaHidden: "true" });
  node = element(".chart", { role: "img" }, this.plot);
  /** @type {Chart | null} */
  chart = null;
  width = 0;
  drawn = Promise.resolve();

  /**
   * @param {Shell} shell
   * @param {Controls} controls
   */
  constructor(shell, controls) {
    this.shell = shell;
    this.controls = controls;
    this.node.addEventListener("pointerdown", (event) => this.startDrag(event), true);
    this.node.addEventListener("click", (event) => this.pick(event), true);
    this.resizing = new ResizeObserver(([{ contentRect }]) => {
      this.width = Math.floor(contentRect.width);
      if (this.chart) this.draw(this.chart);
    });
    this.resizing.observe(this.node);
  }

  /** @param {Chart} chart */
  async draw(chart) {
    this.chart = chart;
    this.node.ariaLabel = chart.alt;
    this.node.dataset.pointer = chart.pointer ? ("settings" in chart.pointer ? "targets" : "place") : "";
    const text = chart.layouts[this.shell.view.screen];
    const layout = themed(text);
    this.node.style.height = `${layout.height}px`;
    const Plotly = await plotly();
    this.width ||= Math.floor(this.node.clientWidth);
    const { width } = this;
    if (!width || chart !== this.chart) return;
    whenChanged(this.plot, chart.data + text + width + JSON.stringify(theme), () => {
      const clear = "rgba(0,0,0,0)";
      Object.assign(layout, { width, paper_bgcolor: clear, plot_bgcolor: clear });
      layout.font.family = theme.font;
      layout.title.font.weight = 600;
      layout.hoverlabel = { bgcolor: theme.colours["#000038"], font: { color: layout.font.color } };
      // While hovering, Plotly covers the page to follow a press, and the click would never arrive.
      this.drawn = Plotly.react(this.plot, themed(chart.data), layout, {
        ...CONFIG,
        staticPlot: Boolean(chart.pointer),
      });
    });
    await this.drawn;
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

  /** A PNG at three times the screen's size, on the theme's paper. @returns {Promise<string>} */
  async image() {
    const layout = { ...this.plot.layout, paper_bgcolor: theme.colours["#000038"] };
    return (await plotly()).toImage(
      { data: this.plot.data, layout },
      { width: layout.width, height: layout.height, scale: 3 },
    );
  }

  close() {
    this.chart = null;
    this.resizing.disconnect();
    Reflect.get(window, "Plotly")?.purge(this.plot);
  }
}
