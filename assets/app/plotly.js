// Loading Plotly, and handing it a chart in the page's own colours.

import { element } from "./dom.js";

/** @import { Chart, Params } from "./types.js" */
/** @typedef {HTMLElement & { _fullLayout?: any }} Plot Plotly keeps what it has drawn on the node. */
/** @typedef {{ key: string, data: string, layout: string, width: number, height?: number }} Figure */

/** The codes that charts/style.py uses for the theme's colours. */
const THEMED = { "#000036": "--soft", "#000037": "--ink", "#000038": "--paper", "#000039": "--faint" };
const CONFIG = { displayModeBar: false, showTips: false, doubleClick: false };
const INK_IN_LABELS = 0.38;
const CLEAR = "rgba(0,0,0,0)";
const IMAGE = { width: 560, height: 390, caption: 20 };

/** @type {{ src: string, loading: Promise<any> | null }} */
const script = { src: "", loading: null };

/** @type {(src: string, options?: { lazily: boolean }) => void} */
export function loadPlotly(src, options) {
  script.src = src;
  if (!options?.lazily) plotly().catch(() => {});
}

export function plotly() {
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

/** A mid-tone that serves a line is too weak for its label, which is therefore mixed with the ink. @param {string} colour */
function legible(colour) {
  if (!colour.startsWith("#")) return colour;
  const ink = theme.colours["#000037"].match(/\d+/g) ?? [];
  const channel = (/** @type {number} */ i) => Number.parseInt(colour.slice(1 + 2 * i, 3 + 2 * i), 16);
  return `rgb(${ink.map((level, i) => Math.round(INK_IN_LABELS * Number(level) + (1 - INK_IN_LABELS) * channel(i)))})`;
}

/** @param {string} json */
function themed(json) {
  const parsed = JSON.parse(json.replace(/#00003[6-9]/g, (code) => theme.colours[code]));
  for (const part of parsed.annotations ?? parsed) {
    const font = part.font ?? part.textfont;
    if (font?.color) font.color = Array.isArray(font.color) ? font.color.map(legible) : legible(font.color);
  }
  return parsed;
}

/**
 * A chart at one size. Figures with the same key look the same. With no height, it has its layout's.
 * @type {(chart: Chart, screen: string, width: number, height?: number) => Figure}
 */
export function figureOf({ data, layouts }, screen, width, height) {
  const layout = layouts[screen];
  return { key: [width, height, JSON.stringify(theme), layout, data].join(), data, layout, width, height };
}

/** @type {(figure: Figure, paper: string) => { data: unknown, layout: any }} */
function described({ data, layout: text, width, height }, paper) {
  const layout = themed(text);
  Object.assign(layout, { width, height: height ?? layout.height, paper_bgcolor: paper, plot_bgcolor: CLEAR });
  layout.font.family = theme.font;
  layout.title.font.weight = 600;
  layout.hoverlabel = { bgcolor: theme.colours["#000038"], font: { color: layout.font.color } };
  return { data: themed(data), layout };
}

/** @type {(plot: Plot, figure: Figure, staticPlot: boolean) => Promise<unknown>} */
export async function drawFigure(plot, figure, staticPlot) {
  return (await plotly()).react(plot, { ...described(figure, CLEAR), config: { ...CONFIG, staticPlot } });
}

/**
 * A PNG at three times the usual size, on the theme's paper, over a line of plain text.
 * @type {(chart: Chart, caption: string) => Promise<string>}
 */
export async function imageOf(chart, caption) {
  const figure = described(figureOf(chart, "desk", IMAGE.width), theme.colours["#000038"]);
  const { layout } = figure;
  layout.height = Math.max(layout.height, IMAGE.height) + IMAGE.caption;
  layout.margin.b += IMAGE.caption;
  layout.title.pad.l = 10;
  layout.annotations.push({
    text: element("", caption).innerHTML,
    font: { size: 10, color: theme.colours["#000036"] },
    showarrow: false,
    ...{ xref: "paper", x: 0, xanchor: "center", xshift: layout.width / 2 - layout.margin.l },
    ...{ yref: "paper", y: 0, yanchor: "bottom", yshift: 4 - layout.margin.b },
  });
  return (await plotly()).toImage(figure, { width: layout.width, height: layout.height, scale: 3 });
}

/** @param {Plot} plot */
export const erase = (plot) => Reflect.get(window, "Plotly")?.purge(plot);
