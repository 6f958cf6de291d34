// Charts that are drawn ahead and kept as plain SVG. Plotly takes several frames for a picture, and a swap takes one.

import { BoundedCache } from "./cache.js";
import { element } from "./dom.js";
import { drawFigure, erase } from "./plotly.js";

/** @import { Figure, Plot } from "./plotly.js" */
/** @typedef {{ node: HTMLElement, bytes: number }} Still */

const MOST_BYTES = { phone: 24e6, larger: 64e6 };
/** About what a browser holds for an element of SVG, besides its attributes. */
const BYTES_PER_NODE = 600;

/** Safari has no idle callback. */
const idle = () => new Promise((resolve) => (window.requestIdleCallback ?? setTimeout)(resolve));

/**
 * Make a node on the page look like a still. Axes and most marks are the same from stop to stop, and the browser
 * has no work with those that are left alone.
 * @type {(node: Node, still: Node) => void}
 */
export function patch(node, still) {
  if (node.isEqualNode(still)) return;
  if (!(node instanceof Element && still instanceof Element && node.tagName === still.tagName)) {
    node.parentNode?.replaceChild(still.cloneNode(true), node);
    return;
  }
  for (const { name } of [...node.attributes]) if (!still.hasAttribute(name)) node.removeAttribute(name);
  for (const { namespaceURI, name, value } of still.attributes) {
    if (node.getAttribute(name) !== value) node.setAttributeNS(namespaceURI, name, value);
  }
  while (node.childNodes.length > still.childNodes.length) node.lastChild?.remove();
  const children = [...node.childNodes];
  still.childNodes.forEach((child, i) => {
    if (children[i]) patch(children[i], child);
    else node.append(child.cloneNode(true));
  });
}

export class Stills {
  /** Plotly redraws a chart most quickly over one of its kind, so each place on the page has its own. @type {Plot[]} */
  plots = [];
  /** Out of sight. In a shadow tree, its clip paths cannot be mistaken for those of a copy, which has the same ids. */
  host = element("", { style: "position: fixed; visibility: hidden; contain: strict" });
  workspace = this.host.attachShadow({ mode: "closed" });
  /** One drawing at a time, since each is copied once it is done. @type {Promise<unknown>} */
  queue = Promise.resolve();
  /** Counts the calls of drawAhead, each of which ends the one before. */
  round = 0;

  /** @param {boolean} isPhone */
  constructor(isPhone) {
    /** @type {BoundedCache<Still>} */
    this.cache = new BoundedCache(isPhone ? MOST_BYTES.phone : MOST_BYTES.larger);
  }

  /** @type {(place: number, figure: Figure) => Promise<Still>} */
  async get(place, figure) {
    const found = this.cache.get(figure.key);
    if (found) return found;
    const still = this.queue.then(() => this.cache.get(figure.key) ?? this.draw(place, figure));
    this.queue = still.catch(() => {});
    return still;
  }

  /** @type {(place: number, figure: Figure) => Promise<Still>} */
  async draw(place, figure) {
    if (!this.host.isConnected) document.body.append(this.host);
    this.plots[place] ??= this.workspace.appendChild(element(""));
    const plot = this.plots[place];
    await drawFigure(plot, figure, true);
    const node = element(".still", { ariaHidden: "true" });
    for (const layer of plot.querySelectorAll("svg.main-svg")) node.append(layer.cloneNode(true));
    const bytes = figure.key.length + node.innerHTML.length + BYTES_PER_NODE * node.querySelectorAll("*").length;
    this.cache.put(figure.key, { node, bytes });
    return { node, bytes };
  }

  /**
   * In idle moments and in this order, until the cache is nearly full, so that the last never pushes out the first.
   * @param {[place: number, figure: Figure][]} figures
   */
  async drawAhead(figures) {
    const [round, drawn] = [++this.round, new Set()];
    let bytes = 0;
    for (const [place, figure] of figures) {
      if (drawn.has(figure.key)) continue;
      if (!this.cache.get(figure.key)) await idle();
      if (round !== this.round || bytes > 0.9 * this.cache.mostBytes) return;
      bytes += (await this.get(place, figure)).bytes;
      drawn.add(figure.key);
    }
  }

  async close() {
    this.round += 1;
    await this.queue;
    this.plots.forEach(erase);
    this.host.remove();
    this.cache.clear();
  }
}
