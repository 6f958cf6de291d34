// The viewer: the forest beside one of its trees and the thumbnails, following the cursor.

import { announce } from "../app/announce.js";
import { fromBase64 } from "../app/bytes.js";
import { ARROWS, clamp, counted, element, loadStyles, part } from "../app/dom.js";
import { Footer } from "./footer.js";
import { isInBag, Tally, unpack } from "./forest.js";
import { markerIcon } from "./markers.js";
import { MARKUP } from "./markup.js";
import { paintCells, paintCurve } from "./painting.js";
import { Plot } from "./plot.js";
import { Thumbnails } from "./thumbnails.js";
import { description, placeText, predictionText } from "./words.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { Viewer } from "../app/types.js" */
/** @import { Forest, Place } from "./forest.js" */

const KEY_STEP = 0.02;
const MOUSE_REACH = 5;
const FINGER_REACH = 9;

/** A drag comes back to the same pictures. @type {WeakMap<Viewer, Forest>} */
const unpacked = new WeakMap();

export class ViewerView {
  node = element(".st-key-viewer");
  selected = 0;
  size = 0;
  /** @type {Place | null} */
  cursor = null;
  /**
   * The sums of the forest's trees, and of the selected one.
   * @type {{ forest: Forest, ensemble: Tally, member: Tally } | null}
   */
  model = null;
  /** What is painted now. @type {{ look?: string, forest?: Forest, size?: number, tree?: number }} */
  drawn = {};

  /** @param {Shell} shell */
  constructor(shell) {
    const shadow = this.node.attachShadow({ mode: "open" });
    shadow.innerHTML = MARKUP;
    this.styled = loadStyles(new URL("viewer.css", import.meta.url), shadow);
    this.root = part(shadow, ".viewer");
    this.root.hidden = true;
    this.part = (/** @type {string} */ selector) => part(this.root, selector);
    this.forestPlot = new Plot(this.part(".forest"));
    this.treePlot = new Plot(this.part(".tree"));
    this.thumbnails = new Thumbnails(this.part(".members"), (tree) => this.select(tree));
    this.footer = new Footer(this.part(".footer"), shell);
    this.listen();

    this.resizing = new ResizeObserver(() => this.redraw());
    this.resizing.observe(this.forestPlot.area);
  }

  listen() {
    for (const plot of [this.forestPlot, this.treePlot]) {
      plot.area.addEventListener("pointermove", (event) => this.point(plot.placeOf(event)));
      plot.area.addEventListener("pointerdown", (event) => this.point(plot.placeOf(event)));
      plot.area.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.point(null));
    }
    const { area } = this.forestPlot;
    // Older Safari and Firefox do not say in a click what made it, so the press before it is asked.
    let reach = MOUSE_REACH;
    area.addEventListener("pointerdown", (event) => {
      reach = event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
    });
    area.addEventListener("click", (event) => {
      this.point(this.forestPlot.placeOf(event));
      this.edit(reach);
    });
    area.addEventListener("focus", () => this.point(this.cursor ?? { x: 0.5, y: 0.5 }));
    area.addEventListener("blur", () => this.point(null));
    area.addEventListener("keydown", (event) => {
      const { x, y } = this.cursor ?? { x: 0.5, y: 0.5 };
      const step = KEY_STEP * (event.shiftKey ? 5 : 1);
      const arrow = ARROWS[event.key];
      if (arrow) this.point({ x: x + step * arrow[0], y: y + step * arrow[1] });
      else if (event.key === "Enter" && this.cursor) this.edit(MOUSE_REACH);
      else return;
      event.preventDefault();
      announce(`${this.forestPlot.readout.textContent}. ${this.treePlot.readout.textContent}.`);
    });
  }

  /** A forest that the one in hand begins with needs only its size taking over. @param {Viewer} picture */
  async draw(picture) {
    await this.styled;
    this.root.hidden = false;
    const forest = unpacked.get(picture) ?? unpack(fromBase64(picture.forest));
    unpacked.set(picture, forest);
    if (picture.readOnly) forest.editing = null;
    this.size = forest.trees;
    if (forest.identity === this.model?.forest.identity) {
      if (forest.trees > this.model.forest.trees) Object.assign(this.model.forest, forest);
    } else {
      const own = { ...forest };
      this.model = { forest: own, ensemble: new Tally(own), member: new Tally(own) };
      this.root.classList.toggle("curves", own.isCurve);
      this.footer.use(own);
      this.forestPlot.drawAxes(own);
      this.treePlot.drawAxes(own);
    }
    this.redraw();
    this.grow();
  }

  redraw() {
    const forest = this.model?.forest;
    const { clientWidth, clientHeight } = this.forestPlot.area;
    const look = [clientWidth, clientHeight, devicePixelRatio, getComputedStyle(this.root).color].join();
    if (!forest || (look === this.drawn.look && forest === this.drawn.forest)) return;
    this.drawn = { look, forest };
    this.thumbnails.use(forest);
    this.forestPlot.drawOverlay(forest);
    this.grow();
  }

  /** One step of a drag. */
  grow() {
    const { model, forestPlot, size } = this;
    if (!model || size === this.drawn.size) return;
    const { forest, ensemble } = model;
    this.drawn.size = size;
    ensemble.holdFirst(size);
    const title = `Forest of ${counted(size, "tree")}`;
    const keys = `Arrow keys move the cursor${forest.editing ? ", and Enter adds or removes a point" : ""}.`;
    const wins = paint(forestPlot, ensemble, forest.colours.forest, 2.5, size);
    this.part(".forest .title").textContent = title;
    forestPlot.area.ariaLabel = `${description(title, ensemble, wins)} ${keys}`;
    this.select(this.selected < size ? this.selected : 0);
  }

  /** @param {number} tree */
  select(tree) {
    this.selected = clamp(tree, 0, this.size - 1);
    this.thumbnails.show(this.selected, this.size);
    if (this.selected !== this.drawn.tree) this.drawTree(this.selected);
    this.point(this.cursor);
  }

  /** @param {number} tree */
  drawTree(tree) {
    if (!this.model) return;
    const [{ forest, member }, { treePlot }] = [this.model, this];
    const name = `Tree ${tree + 1}`;
    const wins = paint(treePlot, member.holdOnly(tree), forest.colours.tree, 1.5);
    const inBag = (/** @type {number} */ row) => isInBag(forest, tree, row);
    const drawn = forest.labels.filter((_, row) => inBag(row)).length;
    const dot = { symbol: "circle", colour: "currentColor" };
    treePlot.drawOverlay(forest, inBag);
    treePlot.area.ariaLabel = description(name, member, wins);
    this.thumbnails.describe(`${drawn} rows drawn. ${treePlot.area.ariaLabel}`);
    this.part(".tree .name").textContent = name;
    this.part(".bag").replaceChildren(
      element("span.key", markerIcon(dot), `${drawn} drawn`),
      " ",
      element("span.key", markerIcon(dot, false), `${forest.labels.length - drawn} not drawn`),
    );
    this.drawn.tree = tree;
  }

  /** Put the cursor at a place, or away, and read both predictions there. @param {Place | null} place */
  point(place) {
    if (!this.model) return;
    const [{ forest, ensemble, member }, { forestPlot, treePlot }] = [this.model, this];
    this.cursor = place && { x: clamp(place.x, 0, 1), y: clamp(place.y, 0, 1) };
    this.root.classList.toggle("pointing", Boolean(place));
    if (!this.cursor) {
      say(forestPlot, `Point at the forest to read the ${forest.classes.length ? "vote" : "prediction"}.`);
      say(treePlot, "Point at a small tree to see it here.");
      return;
    }
    const { x, y } = this.cursor;
    /** @type {(share: number, cells: number) => number} */
    const index = (share, cells) => Math.min(cells - 1, Math.floor(share * cells));
    const cell = index(y, forest.ny) * forest.nx + index(x, forest.nx);
    this.root.style.cssText = `--x: ${x}; --y: ${y}`;
    say(forestPlot, `At ${placeText(forest, this.cursor)}: `, predictionText(ensemble, cell));
    say(treePlot, "This tree says: ", predictionText(member, cell));
  }

  /** @param {number} reach */
  edit(reach) {
    const { model, cursor } = this;
    if (model && cursor) this.footer.edit(model.forest, cursor, this.forestPlot.rowNear(model.forest, cursor, reach));
  }

  close() {
    this.resizing.disconnect();
  }
}

/**
 * Returns how many cells each class leads in.
 * @type {(plot: Plot, tally: Tally, colour: string, lineWidth: number, members?: number) => number[]}
 */
function paint({ prediction }, tally, colour, lineWidth, members) {
  if (!tally.forest.isCurve) return paintCells(prediction, tally);
  paintCurve(prediction, tally, colour, lineWidth, members);
  return [];
}

/**
 * A drag writes this at every step, so only what is new is written.
 * @type {(plot: Plot, opening: string, answer?: string) => void}
 */
function say({ readout }, opening, answer = "") {
  if (readout.textContent !== opening + answer) readout.replaceChildren(opening, element("b", answer));
}
