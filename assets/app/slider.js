// A slider that reports during the drag. A drag on it snaps to its stops; a chart's and the keyboard reach every value.

import { clamp, element } from "./dom.js";
import { isCurrent } from "./state.js";

/** @import { Shell } from "./shell.js" */
/** @import { SliderWidget } from "./types.js" */

const PLAY_STEP_MS = 330;
const KEY_PAUSE_MS = 180;
/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity };

export class Slider {
  label = element("span.label");
  cut = element("span.cut");
  output = element("span.value", { ariaHidden: "true" });
  thumb = element(".thumb", { role: "slider", tabIndex: 0, onkeydown: (event) => this.press(event) });
  rail = element(".rail", this.thumb);
  track = element(".track", { onpointerdown: (event) => this.dragFrom(event, (at) => this.shareAt(at)) }, this.rail);
  play = element("button.play", { ariaLabel: "Play", onclick: () => this.togglePlay() });
  value = 0;
  isMoving = false;
  /** Whether a chart is being dragged, where a jump to a stop would show. */
  isExact = false;
  isNear = false;
  isPlaying = false;
  pausedAt = NaN;
  timer = 0;

  /**
   * @param {SliderWidget} widget
   * @param {Shell} shell
   */
  constructor(widget, shell) {
    this.widget = widget;
    this.shell = shell;
    const onHover = (/** @type {Event} */ { type }) => {
      this.isNear = type === "pointerenter";
      shell.engage(this);
    };
    const rows = [element(".heading", this.label, this.cut, this.output), element(".row", this.play, this.track)];
    this.node = element(
      `.control.slider.st-key-${widget.key}`,
      { onpointerenter: onHover, onpointerleave: onHover },
      rows,
    );
  }

  get isEngaged() {
    return this.isNear || this.isMoving;
  }

  /** @type {(widget: SliderWidget, text: string, hasPlay: boolean) => void} */
  update(widget, text, hasPlay) {
    this.widget = widget;
    this.label.textContent = this.thumb.ariaLabel = widget.label;
    this.node.title = this.thumb.ariaDescription = widget.help ?? "";
    Object.assign(this.play, { hidden: !hasPlay, ariaDescription: widget.label });
    this.node.inert = widget.low === widget.high;
    Object.assign(this.thumb, { ariaValueMin: widget.low, ariaValueMax: widget.high, ariaDisabled: this.node.inert });
    this.show(this.isMoving ? this.value : Number(text));
  }

  /** From 0 at the low end to 1 at the high one. @param {number} value */
  placeOf(value) {
    const { low, high, log } = this.widget;
    const scale = (/** @type {number} */ x) => (log ? Math.log(x + (low > 0 ? 0 : 1 - low)) : x);
    return (scale(value) - scale(low)) / (scale(high) - scale(low)) || 0;
  }

  /** Of a slider with an even scale. @param {number} place */
  valueAt(place) {
    const { low, high, step } = this.widget;
    return Number((low + step * Math.round((clamp(place, 0, 1) * (high - low)) / step)).toFixed(6));
  }

  /** The values that the present drag can reach. */
  get reach() {
    const { low, high, step, stops } = this.widget;
    const steps = Math.round((high - low) / step);
    return this.isExact ? Array.from({ length: steps + 1 }, (_, i) => this.valueAt(i / steps)) : stops;
  }

  /** @type {(values: number[], place?: number) => number[]} */
  nearestFirst(values, place = this.placeOf(this.value)) {
    const miss = (/** @type {number} */ value) => Math.abs(this.placeOf(value) - place);
    return values.sort((a, b) => miss(a) - miss(b));
  }

  /** @param {PointerEvent} event */
  shareAt({ clientX }) {
    const { left, width } = this.rail.getBoundingClientRect();
    return (clientX - left) / width;
  }

  /** @param {number} value */
  show(value) {
    const { low, high, step, unit, cut } = this.widget;
    this.value = clamp(value, low, high);
    this.thumb.ariaValueNow = String(this.value);
    const text = this.value.toLocaleString("en", { minimumFractionDigits: step < 1 ? 2 : 0 });
    const held = cut && cut.at < this.value ? cut : null;
    this.output.textContent = text.replace("-", "−") + unit;
    this.cut.textContent = held?.words ?? "";
    this.thumb.ariaValueText = this.output.textContent + (held ? `, but ${held.words}` : "");
    this.rail.style.setProperty("--used", String(this.placeOf(held?.at ?? this.value)));
    this.rail.style.setProperty("--place", String(this.placeOf(this.value)));
  }

  /** @param {number} value */
  slideTo(value) {
    this.isMoving = true;
    if (value !== this.value) {
      this.show(value);
      this.shell.preview(this.widget.key, this.value);
    }
    this.shell.engage(this);
  }

  release() {
    clearTimeout(this.timer);
    this.isPlaying = this.isExact = false;
    this.play.ariaLabel = "Play";
    if (!this.isMoving) return;
    this.isMoving = false;
    if (this.node.isConnected) this.shell.move({ [this.widget.key]: this.value });
  }

  /**
   * Follow a pointer until it lifts. A chart may lend its own surface, and its own `shareAt`.
   * @type {(event: PointerEvent, shareAt: (at: PointerEvent) => number) => void}
   */
  dragFrom(event, shareAt) {
    if (event.button) return;
    const [surface, before, drag] = [
      /** @type {HTMLElement} */ (event.currentTarget),
      this.value,
      new AbortController(),
    ];
    const follow = (/** @type {PointerEvent} */ at) => this.slideTo(this.nearestFirst([...this.reach], shareAt(at))[0]);
    const end = (/** @type {Event} */ { type }) => {
      drag.abort();
      // The finger meant to scroll the page.
      if (type === "pointercancel") this.slideTo(before);
      this.release();
    };
    clearTimeout(this.timer);
    this.isExact = surface !== this.track && !this.widget.stopsOnly;
    surface.setPointerCapture(event.pointerId);
    surface.addEventListener("pointermove", follow, { signal: drag.signal });
    for (const type of ["pointerup", "pointercancel"]) surface.addEventListener(type, end, { signal: drag.signal });
    if (event.target === this.thumb) this.slideTo(this.value);
    else follow(event);
    if (surface === this.track) this.thumb.focus({ preventScroll: true, focusVisible: false });
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const way = KEYS[event.key];
    if (!way || event.altKey || event.metaKey) return;
    event.preventDefault();
    const { stops, stopsOnly, step } = this.widget;
    const nextStop = way > 0 ? stops.find((stop) => stop > this.value) : stops.findLast((stop) => stop < this.value);
    const byStops = (event.shiftKey || stopsOnly) && Number.isFinite(way);
    clearTimeout(this.timer);
    this.isMoving = true;
    this.show(Number((byStops ? (nextStop ?? this.value) : this.value + way * step).toFixed(6)));
    this.shell.preview(this.widget.key, this.value);
    // A held key repeats many times a second, and only its last value needs the server.
    if (event.repeat) this.timer = setTimeout(() => this.release(), KEY_PAUSE_MS);
    else this.release();
  }

  /** From the low end, or from where it was paused. Each stop waits for its own picture. */
  togglePlay() {
    if (this.isPlaying) {
      this.pausedAt = this.value;
      return this.release();
    }
    const rest = this.widget.stops.filter((stop) => stop > this.value);
    const coming = this.pausedAt === this.value && rest.length ? rest : [...this.widget.stops];
    this.isPlaying = true;
    this.play.ariaLabel = "Pause";
    const pace = matchMedia("(prefers-reduced-motion: reduce)").matches ? 2 * PLAY_STEP_MS : PLAY_STEP_MS;
    const advance = (isFirst = false) => {
      if (!coming.length || !this.node.isConnected) return this.release();
      const isComing = !isCurrent(this.shell.state) && this.shell.prefetcher.isFetching;
      if (isFirst || !isComing) this.slideTo(coming.splice(0, 1)[0]);
      this.timer = setTimeout(advance, pace);
    };
    advance(true);
  }
}
