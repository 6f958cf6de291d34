// The page, drawn from the shell's state, at most once a frame.

import { announcer } from "./announce.js";
import { course, pageOf, stepOf } from "./course.js";
import { button, element, fill, messageOf, whenChanged } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { closeMenusIn, slideHeading, stepTabs } from "./header.js";
import { asSetUp, asSlide } from "./lecture.js";
import { Marks, sheetOf } from "./marks.js";
import { ending, wayBack, wayOn, wayThroughLecture } from "./path.js";
import { readTheme } from "./plotly.js";
import { Stage } from "./stage.js";
import {
  failed,
  hasMoved,
  isBusy,
  isCurrent,
  isDragging,
  isLeaving,
  opening,
  positionOf,
  shownAddress,
  wanted,
} from "./state.js";

/** @import { Shell } from "./shell.js" */
/** @import { Position, Scene } from "./types.js" */

/** @type {(step: string, position?: Position | null) => string} */
function titleOf(step, position) {
  const names = position
    ? [position.slide && `${position.number}. ${position.slide.title}`, position.lecture.title]
    : [course.steps[step].title, course.pages[pageOf(step)].title];
  return [...new Set([...names, "Forest Lab"])].filter(Boolean).join(" · ");
}

export class PageView {
  top = element("header.top");
  tabs = element(".page");
  alert = element("p.notice.failure", { role: "alert" });
  main = element("", { id: "step" });
  ending = element("section.ending");
  way = element("footer.way");
  progress = element(".progress", { role: "progressbar", hidden: true });
  parts = [this.top, this.tabs, this.alert, this.main, this.ending, this.way, this.progress];
  node = element(".lab", { ariaBusy: "true" }, this.parts);
  phone = matchMedia("(max-width: 700px)");
  /** @type {Stage | null} */
  stage = null;
  /** Its own, so that a redraw does not silence a panel. */
  announce = announcer();
  /** The step and the slide on show. */
  place = "";
  isScheduled = false;
  /** Counts the changes of theme and of screen, which redraw a scene that is itself the same. */
  look = 0;
  /** What the stage was last given, and its drawing. @type {{ inputs: unknown[], done: Promise<unknown> }} */
  drawing = { inputs: [], done: Promise.resolve() };
  /** The finished scene that was last fetched ahead from. @type {unknown} */
  settled = null;
  /** The latest drawing of a slider's stops. @type {unknown} */
  ahead = null;

  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.phone.addEventListener("change", () => this.restyle());
    closeMenusIn(this.node);
    const onclick = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.arrive();
    };
    document.body.prepend(element("a.skip", { href: "#step", onclick }, "Skip to the content"));
  }

  /** Start the reader at the top of the step, with the focus on its question. */
  arrive() {
    this.node.scrollIntoView();
    this.stage?.focusOn("question");
  }

  /** Call this once the page is in the document, and for a new theme. */
  restyle() {
    readTheme(this.node);
    this.look += 1;
    this.draw();
  }

  get screen() {
    if (this.phone.matches) return "phone";
    return this.shell.state.address.frame.present === "true" ? "hall" : "desk";
  }

  /** The scene on show, as this visitor sees it. */
  shown() {
    const { state } = this.shell;
    if (!state.shown) return null;
    const address = shownAddress(state);
    const position = positionOf(state, address);
    const isFigure = address.frame.only === "figure";
    const marks = new Marks(state.shown.scene.step, position, isFigure || address.frame.present === "true");
    const answer = marks.answer();
    const own = isFigure ? asSetUp(state.shown.scene, !hasMoved(state)) : state.shown.scene;
    const scene = position ? asSlide(own, position, Boolean(answer)) : own;
    const asks = position?.lecture.homework || address.frame.covered === "true";
    return { scene, position, marks, choice: answer?.choice, covered: Boolean(asks && scene.guess && !answer) };
  }

  draw() {
    const { state, prefetcher } = this.shell;
    this.node.dataset.fetching = String(prefetcher.isFetching);
    this.node.ariaBusy = "true";
    if (this.isScheduled || !this.node.isConnected) return;
    this.isScheduled = true;
    // Only a drag changes faster than the screen can. A hidden tab has no frames.
    (isDragging(state) ? requestAnimationFrame : queueMicrotask)(() => {
      this.isScheduled = false;
      this.drawNow();
    });
  }

  async drawNow() {
    const { shell } = this;
    const { state } = shell;
    // What a drag passes over is not yet the visitor's choice.
    const finished = isCurrent(state) && !state.shown?.early && !isDragging(state);
    const seen = finished && this.shown();
    if (seen) seen.marks.see(seen.scene);
    // Seeing a scene may solve its challenge, which changes what is shown.
    const shown = this.shown();
    const drawAll = () => {
      this.drawSurround(shown);
      if (shown) this.drawStage(shown);
    };
    if (isDragging(state)) drawAll();
    else keepingFocus(this.node, drawAll);
    if (finished && !state.pending && this.settled !== state.shown) {
      this.settled = state.shown;
      shell.prefetch();
    }
    await this.drawing.done;
    if (shell.state === state && !this.isScheduled) this.node.ariaBusy = String(isBusy(state));
  }

  /** @param {ReturnType<PageView["shown"]>} shown */
  drawSurround(shown) {
    const { shell } = this;
    const { address, usesTable, notice, failure, progress } = shell.state;
    const step = shown?.scene.step ?? stepOf(address);
    const position = shown?.position;
    Object.assign(this.node.dataset, {
      page: pageOf(step),
      present: address.frame.present === "true",
      only: address.frame.only ?? "",
      homework: Boolean(position?.lecture.homework),
      covered: Boolean(shown?.covered),
      stale: !isCurrent(shell.state),
    });
    const context = [
      step,
      Boolean(shown),
      address.frame.present,
      address.frame.from,
      usesTable,
      this.look,
      position?.lecture.packed,
      position?.number,
    ];
    whenChanged(this.top, context, () => {
      shell.router.setTitle(titleOf(step, position));
      fill(this.top, shell.features.topBar(shell));
      fill(this.ending, shown && ending(shell, step, shown.marks, Boolean(position)));
    });
    const sheet = (shown?.marks.sheet ?? sheetOf(undefined, false)).read();
    const left = !position && shell.features.detour?.();
    whenChanged(this.way, [context, sheet, left], () => {
      fill(this.tabs, position ? slideHeading(shell, position) : stepTabs(shell, step, sheet));
      if (position) fill(this.way, wayThroughLecture(shell, position, shown.marks));
      else fill(this.way, left ? wayBack(shell, left) : wayOn(shell, step, sheet));
    });
    if (course.pages[pageOf(step)].sharesSettings) this.updateLinks(pageOf(step));
    whenChanged(this.alert, [notice, failure], () => {
      fill(this.alert, failure || notice, failure && button("Try again", () => shell.reload()));
    });
    const [share, text] = progress ?? [0, ""];
    Object.assign(this.progress, {
      hidden: !progress,
      textContent: text,
      ariaLabel: text,
      ariaValueNow: Math.round(100 * share),
    });
    this.progress.style.setProperty("--share", String(share));
  }

  /** In place, since a link that was replaced under a press would lose its click. @param {string} page */
  updateLinks(page) {
    const { router, state } = this.shell;
    for (const link of this.node.querySelectorAll(`a[data-step^="${page}/"]`)) {
      link.setAttribute("href", router.href(opening(state, String(link.getAttribute("data-step")))));
    }
  }

  /** @param {Scene[]} scenes */
  async drawAhead(scenes) {
    const { dataset } = this.node;
    dataset.drawing = "true";
    const drawing = this.drawing.done.then(() => this.stage?.drawAhead(scenes));
    this.ahead = drawing;
    // A drag that needs a picture which failed here will try again, and report it.
    await drawing.catch(() => {});
    if (this.ahead === drawing) dataset.drawing = "false";
  }

  /** @param {NonNullable<ReturnType<PageView["shown"]>>} shown */
  drawStage({ scene, position, covered, choice, marks }) {
    const { shell } = this;
    const { state } = shell;
    if (this.stage?.step !== scene.step) {
      this.stage?.close();
      this.stage = new Stage(shell, scene.step);
      this.main.append(this.stage.node);
    }
    this.main.inert = isLeaving(state);
    const values = isCurrent(state) || isLeaving(state) ? scene.link : { ...scene.link, ...wanted(state).settings };
    const [early, isDragged] = [Boolean(state.shown?.early), isDragging(state)];
    const options = { values, covered, choice, early, isDragged, isHomework: marks.isHomework };
    const facts = [options, this.look, this.screen, scene.onPreset, position?.lecture.packed, position?.number];
    const inputs = [state.shown?.scene, JSON.stringify(facts)];
    if (inputs.every((each, i) => each === this.drawing.inputs[i])) return;
    const detail = { scene, early: options.early };
    const done = this.stage.draw(scene, options).then(
      () => this.node.dispatchEvent(new CustomEvent("lab:drawn", { bubbles: true, detail })),
      (error) => {
        reportError(error);
        shell.set(failed(shell.state, `A part of this page did not load. Reload the page. (${messageOf(error)})`));
      },
    );
    this.drawing = { inputs, done };

    const place = [scene.step, position?.number].join();
    if (this.place && place !== this.place) this.arrive();
    this.place = place;
    const isSettled = isCurrent(state) && !options.early && !options.isDragged;
    this.announce(isSettled ? () => this.stage?.news() ?? "" : "");
  }
}
