// The shell of the live page and of the offline file. It holds the state, fetches for it, and has it drawn.

import { changed } from "./address.js";
import { course, neighbours, stepOf } from "./course.js";
import { closest, messageOf } from "./dom.js";
import { onPageTurn } from "./keys.js";
import { neighbourOf, slideAddress, workOn } from "./lecture.js";
import { leftPathAt } from "./marks.js";
import { PageView } from "./page.js";
import { Prefetcher } from "./prefetch.js";
import * as states from "./state.js";

/** @import { Child } from "./dom.js" */
/** @import { Marks } from "./marks.js" */
/** @import { Slider } from "./slider.js" */
/** @import { Action, Address, Button, Changes, Client, Detour, Progress, Router, Scene } from "./types.js" */

/**
 * What the live page and the offline file do differently, besides their client and their router.
 * @typedef {object} Features
 * @property {(shell: Shell) => Child} topBar
 * @property {(shell: Shell) => Child} [besidePredict]
 * @property {() => Detour | null} [detour]
 * @property {(shell: Shell, download: Action) => unknown} [download]
 * @property {(state: states.State) => void} [onChange]
 */

export class Shell {
  state = states.INITIAL;
  /** That of the one request whose reply may be shown. */
  loading = new AbortController();

  /**
   * @param {Client} client
   * @param {Router} router
   * @param {Features} features
   */
  constructor(client, router, features) {
    this.client = client;
    this.router = router;
    this.features = features;
    this.view = new PageView(this);
    this.prefetcher = new Prefetcher(
      client,
      () => this.showDrag(),
      (scenes) => this.view.drawAhead(scenes),
    );
    this.view.node.addEventListener("click", (event) => this.onClick(event));
    const dropDisabled = (/** @type {Event} */ event) =>
      closest(event, "button[aria-disabled]") && event.stopPropagation();
    this.view.node.addEventListener("click", dropDisabled, { capture: true });
    onPageTurn(
      () => this.state.address.frame.present === "true",
      (way) => this.turnPage(way),
    );
  }

  /** @param {states.State} state */
  set(state) {
    this.state = state;
    this.features.onChange?.(state);
    this.view.draw();
  }

  /** Show what the address bar says. */
  open() {
    return this.load(states.navigated(this.state, this.router.read()));
  }

  /** @type {(address: Address, options?: { replace?: boolean }) => Promise<void>} */
  navigate(address, { replace = false } = {}) {
    return this.load(states.navigated(this.state, address), replace);
  }

  reload() {
    return this.load(states.reloaded(this.state));
  }

  /** @type {(state: states.State, replace?: boolean) => Promise<void>} */
  async load(state, replace = true) {
    this.loading.abort();
    this.loading = new AbortController();
    const { signal } = this.loading;
    const { address } = state;
    this.router.write(address, replace);
    this.set(state);
    this.prefetcher.cancelStops();
    const update = (/** @type {Partial<states.State>} */ news) =>
      signal.aborted || this.set({ ...this.state, ...news });
    const onNotice = (/** @type {string} */ notice) => update({ notice });

    const packed = address.frame.lecture;
    if (packed !== undefined && packed !== state.lecture?.packed) {
      await this.client.lecture(packed).then(
        (lecture) => update({ lecture }),
        (error) => onNotice(messageOf(error)),
      );
      if (signal.aborted) return;
    }
    const position = states.positionOf(this.state, address);
    if (position?.slide && position.lecture.homework && !workOn(position.lecture)) {
      return this.navigate(slideAddress(address, position.lecture, 0), { replace: true });
    }
    try {
      /** @type {(progress: Progress, early?: Scene | null) => unknown} */
      const onProgress = (progress, early) => update(states.progressed(this.state, progress, early));
      const scene = this.client.cached(address) ?? (await this.client.scene(address, { signal, onProgress, onNotice }));
      if (signal.aborted) return;
      this.set(states.received(this.state, scene));
      if (states.isSolvedByLink(this.state) && !this.view.shown()?.marks.answer()) return this.move({ shown: true });
      this.router.write(this.state.address, true);
    } catch (error) {
      update(states.failed(this.state, messageOf(error)));
    }
  }

  /** The page calls this once a finished scene's controls are in place. */
  prefetch() {
    const { address, shown } = this.state;
    const controls = this.view.stage?.controls;
    const [engaged, main] = [controls?.engagedSlider(), controls?.slider(shown?.scene.slider)];
    if (engaged) this.engage(engaged);
    else if (main && !shown?.scene.changed.length) this.prefetcher.fetchStops(address, main, false);
    this.prefetcher.fetchNext(address.frame.only ? null : this.neighbour("next"));
  }

  /** A pointer has come to a slider, or left it. @param {Slider} slider */
  engage(slider) {
    if (this.state.pending || this.state.failure) return;
    if (slider.isEngaged) this.prefetcher.fetchStops(this.state.address, slider, true);
    else if (this.prefetcher.stops?.compute && this.prefetcher.stops.slider === slider) this.prefetcher.cancelStops();
  }

  /** @type {(key: string, value: number) => void} */
  preview(key, value) {
    this.state = states.dragged(this.state, key, value);
    this.showDrag();
  }

  /** Until the picture of an exact place has come, the nearest one in hand stands in. */
  showDrag() {
    const slider = this.view.stage?.controls.engagedSlider();
    if (slider?.isExact) {
      const at = (/** @type {number} */ value) => states.dragged(this.state, slider.widget.key, value);
      const inHand = slider.nearestFirst(slider.reach).find((value) => this.client.cached(states.wanted(at(value))));
      this.state = at(inHand ?? slider.value);
    }
    const scene = states.isDragging(this.state) && this.client.cached(states.wanted(this.state), true);
    this.set(scene ? states.previewed(this.state, scene) : this.state);
  }

  /** @param {Changes} changes */
  move(changes) {
    const state = states.moved(this.state, changes);
    if (state !== this.state) this.load(state);
  }

  /** @param {Changes} frame */
  reframe(frame) {
    this.set(states.reframed(this.state, frame));
    this.router.write(this.state.address, true);
  }

  /** @param {string} key */
  setting(key) {
    return states.wanted(this.state).settings[key];
  }

  /** @param {Button} button */
  press({ sets, adds }) {
    const sums = Object.entries(adds).map(([key, [more, top]]) => [
      key,
      Math.min(Number(this.setting(key)) + more, top),
    ]);
    this.move({ ...sets, ...Object.fromEntries(sums) });
  }

  reset() {
    const { address, opened } = this.state;
    const position = states.positionOf(this.state, address);
    const own = address.frame.only ? opened : states.starting(this.state, stepOf(address));
    const start = position ? slideAddress(address, position.lecture, position.number) : own;
    this.navigate(changed(start, { covered: null }), { replace: true });
  }

  /** Whether steps open on the visitor's table, starting with this one. @param {boolean} on */
  useTable(on) {
    this.set(states.switchedTable(this.state, on));
    this.reset();
  }

  /** An empty choice skips the guess. @param {string} choice */
  guess(choice) {
    const shown = this.view.shown();
    if (!shown) return;
    const [{ marks, scene, position }, address] = [shown, states.shownAddress(this.state)];
    marks.guess(scene, choice);
    this.reframe({ covered: null });
    if (choice) this.settle(marks, position ? slideAddress(address, position.lecture, position.number) : address);
  }

  /**
   * A guess waits for its own experiment, wherever the reader goes meanwhile. If that fails, their next visit marks it.
   * @type {(marks: Marks, address: Address) => Promise<void>}
   */
  async settle(marks, address) {
    const scene = this.client.cached(address) ?? (await this.client.scene(address, {}).catch(() => null));
    if (scene) marks.settle(scene);
    this.view.draw();
  }

  /**
   * Long work that is no move, with its progress on show.
   * @type {<T>(work: (onProgress: (progress: Progress) => void) => Promise<T>) => Promise<T>}
   */
  async working(work) {
    try {
      return await work((progress) => this.set({ ...this.state, progress }));
    } finally {
      this.set({ ...this.state, progress: null });
    }
  }

  /** @type {(name: string, more?: Changes) => Address} */
  opening(name, more) {
    return states.opening(this.state, name, more);
  }

  /**
   * By the address, so that two quick presses go two steps though the first has yet to be drawn.
   * @param {"previous" | "next"} way
   */
  neighbour(way) {
    const { address } = this.state;
    const position = states.positionOf(this.state, address);
    if (position) return neighbourOf(address, position, way);
    // A room has its own use for the keys.
    const left = address.page !== "room" && this.features.detour?.();
    if (left) return left.address;
    const step = neighbours(stepOf(address), leftPathAt(address))[way];
    return step ? this.opening(step) : null;
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    const link = closest(event, "a[href]");
    if (!(link instanceof HTMLAnchorElement) || link.download || link.target) return;
    if (link.protocol === "step:" && link.pathname in course.steps) {
      link.href = this.router.href(this.opening(link.pathname));
    }
    const address = this.router.parse(link.href);
    if (!address || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    link.closest("dialog")?.close();
    this.navigate(address);
  }

  /** In front of an audience, going on first uncovers the answer. @param {"previous" | "next"} way */
  turnPage(way) {
    const [shown, { only, present }] = [this.view.shown(), this.state.address.frame];
    if (!shown || only) return false;
    const target = this.neighbour(way);
    const hasAudience = shown.position ? !shown.position.lecture.homework : present === "true";
    if (way === "next" && shown.covered && hasAudience && !states.isLeaving(this.state)) this.guess("");
    else if (target) this.navigate(target);
    else return false;
    return true;
  }
}
