// A page of small trees, one of them selected. Trees that have not joined the forest leave gaps.

import { element, part } from "../app/dom.js";
import { Tally } from "./forest.js";
import { paintCells, paintCurve } from "./painting.js";

/** @import { Forest } from "./forest.js" */

const PAGE = 20;
/** A thumbnail cannot show more cells a side than this, and a drag of m repaints the whole page. */
const FINEST = 100;

export class Thumbnails {
  first = 0;
  selected = 0;
  canvases = Array.from({ length: PAGE }, () => element("canvas"));
  /** The tree that each canvas shows. @type {number[]} */
  painted = [];
  /** @type {Tally | null} */
  tally = null;

  /**
   * @param {HTMLElement} section
   * @param {(tree: number) => void} onSelect
   */
  constructor(section, onSelect) {
    this.grid = part(section, ".thumbnails");
    this.name = part(section, ".name");
    this.earlier = part(section, ".earlier");
    this.later = part(section, ".later");
    this.slots = this.canvases.map((canvas, i) => {
      const onclick = () => onSelect(this.first + i);
      return element(
        ".thumbnail",
        { role: "option", onclick, onpointerenter: ({ pointerType }) => pointerType === "mouse" && onclick() },
        canvas,
        element(".cursor"),
      );
    });
    this.grid.append(...this.slots);

    this.earlier.addEventListener("click", () => onSelect(this.first - PAGE));
    this.later.addEventListener("click", () => onSelect(this.first + PAGE));
    this.grid.addEventListener("keydown", (event) => {
      const row = getComputedStyle(this.grid).gridTemplateColumns.split(" ").length;
      const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row };
      const move = { ...moves, PageUp: -PAGE, PageDown: PAGE, Home: -Infinity, End: Infinity }[event.key];
      if (!move) return;
      event.preventDefault();
      onSelect(this.selected + move);
      this.slots[this.selected - this.first].focus();
    });
  }

  /** @param {Forest} forest */
  use(forest) {
    this.tally = new Tally(forest, forest.ny > FINEST ? 2 : 1);
    this.painted = [];
  }

  /** @type {(selected: number, size: number) => void} */
  show(selected, size) {
    this.selected = selected;
    this.first = selected - (selected % PAGE);
    const last = Math.min(this.first + PAGE, size);
    this.name.textContent = last === this.first + 1 ? `Tree ${last}` : `Trees ${this.first + 1}–${last}`;
    this.earlier.ariaDisabled = String(this.first === 0);
    this.later.ariaDisabled = String(last === size);
    this.slots.forEach((slot, i) => {
      const tree = this.first + i;
      slot.classList.toggle("absent", tree >= size);
      slot.ariaSelected = String(tree === selected);
      slot.tabIndex = tree === selected ? 0 : -1;
      // Painting the whole page now leaves nothing to do when its trees join during a drag.
      if (this.painted[i] !== tree && this.tally && tree < this.tally.forest.trees) this.paint(i, tree, this.tally);
    });
  }

  /** Of the selected tree. @param {string} text */
  describe(text) {
    this.slots[this.selected - this.first].ariaDescription = text;
  }

  /** @type {(i: number, tree: number, tally: Tally) => void} */
  paint(i, tree, tally) {
    const { isCurve, colours } = tally.forest;
    if (isCurve) paintCurve(this.canvases[i], tally.holdOnly(tree), colours.tree, 1);
    else paintCells(this.canvases[i], tally.holdOnly(tree));
    this.slots[i].ariaLabel = `Tree ${tree + 1}`;
    this.painted[i] = tree;
  }
}
