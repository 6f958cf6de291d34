// What a chart sets when it is pointed at, by mouse, by finger or by the arrow keys.

import { ARROWS } from "./dom.js";

/** @import { Controls } from "./controls.js" */
/** @import { Plot } from "./plotly.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Place, Targets } from "./types.js" */

/** @param {number[]} costs */
const cheapest = (costs) => costs.indexOf(Math.min(...costs));

/**
 * The target that an arrow leads to: a near one, and as straight ahead as may be. With none there, it is `from`.
 * @type {(targets: Targets, from: number, way: number[]) => number}
 */
function targetTowards({ x, y }, from, way) {
  const costs = x.map((_, i) => {
    const [across, up] = [x[i] - x[from], y[i] - y[from]];
    const [ahead, aside] = [across * way[0] + up * way[1], Math.abs(across * way[1] + up * way[0])];
    return ahead > 0 ? ahead + 2 * aside : Infinity;
  });
  return costs.some(Number.isFinite) ? cheapest(costs) : from;
}

export class Pointing {
  /** @type {Targets | Place | null} */
  pointer = null;

  /**
   * @param {Shell} shell
   * @param {Controls} controls
   * @param {Plot} plot
   */
  constructor(shell, controls, plot) {
    this.shell = shell;
    this.controls = controls;
    this.plot = plot;
  }

  /** A drag goes "across" or "up". A tap is on "targets", or anywhere on a "plane". */
  get kind() {
    const { pointer } = this;
    if (!pointer) return "";
    if ("settings" in pointer) return "targets";
    return pointer.across ? (pointer.up ? "plane" : "across") : "up";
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
    const pointer = this.plot._fullLayout && this.pointer;
    if (!pointer || "settings" in pointer || this.kind === "plane") return;
    this.controls
      .slider(pointer.across ?? pointer.up)
      ?.dragFrom(event, (at) => this.placeOf(at)[pointer.across ? "x" : "y"]);
  }

  /** @param {MouseEvent} event */
  pick(event) {
    const pointer = this.plot._fullLayout ? this.pointer : null;
    if (!pointer) return;
    const { x, y, width, height } = this.placeOf(event);
    if ("settings" in pointer) {
      const distances = pointer.x.map((_, i) => Math.hypot(width * (pointer.x[i] - x), height * (pointer.y[i] - y)));
      return this.choose(pointer, cheapest(distances));
    }
    const [across, up] = [pointer.across, pointer.up].map((key) => this.controls.slider(key));
    if (across && up) this.shell.move({ [across.widget.key]: across.valueAt(x), [up.widget.key]: up.valueAt(y) });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const [{ pointer }, way] = [this, ARROWS[event.key]];
    if (!pointer || !way || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (!("settings" in pointer)) return this.controls.slider(way[0] ? pointer.across : pointer.up)?.press(event);
    // The settings may lie between the targets, as when a slider has set them.
    const misses = pointer.x.map((_, i) =>
      Math.hypot(...Object.entries(pointer.settings).map(([key, all]) => +all[i] - +this.shell.setting(key) || 0)),
    );
    this.choose(pointer, targetTowards(pointer, cheapest(misses), way));
  }

  /** @type {(targets: Targets, target: number) => void} */
  choose({ settings }, target) {
    this.shell.move(Object.fromEntries(Object.entries(settings).map(([key, all]) => [key, all[target]])));
  }
}
