// One scene on the page.

import { ViewerView } from "../viewer/viewer.js";
import { announce } from "./announce.js";
import { ChartView } from "./charts.js";
import { Controls } from "./controls.js";
import { course, pageOf } from "./course.js";
import { element, fill, html, setHtml, whenChanged } from "./dom.js";
import { focus, isVisible } from "./focus.js";
import { markTerms } from "./glossary.js";
import { stepLink } from "./header.js";
import { drawQuestion, drawVerdict } from "./predict.js";
import { QuizView } from "./quiz.js";
import { Stills } from "./stills.js";

/** @import { Figure } from "./plotly.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Aside, Chart, Html, Panel, Params, Picture, Scene } from "./types.js" */
/** @typedef {{ node: HTMLElement, draw(picture: Picture, isDragged: boolean): unknown, close?(): void }} View */

class HtmlView {
  node = element("");

  /** @param {Html} picture */
  draw(picture) {
    const { kind, html } = picture;
    this.node.className = kind;
    setHtml(this.node, kind === "code" ? `<pre>${html}</pre>` : html);
    // These scroll, which keys can do only in what takes the focus.
    const ariaLabel = kind === "code" ? "The code" : `Table by ${this.node.querySelector("th")?.textContent}`;
    if (kind !== "notice") Object.assign(this.node, { role: "region", tabIndex: 0, ariaLabel });
  }
}

/** A part of a page with a module of its own, whose default export takes (node, data, shell). */
class PanelView {
  node = element(".panel");
  /** @type {Panel | null} */
  latest = null;

  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
  }

  /** @param {Panel} panel */
  async draw(panel) {
    const { module, data } = panel;
    this.latest = panel;
    const { default: draw } = await import(`../${module}.js`);
    // Another panel may have been asked for since, and its module have come first.
    if (panel !== this.latest) return;
    let drawing;
    whenChanged(this.node, [module, data], () => {
      drawing = draw(this.node, data, this.shell);
    });
    await drawing;
  }
}

/** @type {Record<Picture["kind"], new (shell: Shell, stage: Stage, place: number) => View>} */
const VIEWS = {
  chart: ChartView,
  viewer: ViewerView,
  panel: PanelView,
  quiz: QuizView,
  code: HtmlView,
  table: HtmlView,
  notice: HtmlView,
};

/** @type {(aside: Aside, open: boolean) => HTMLElement} */
function fold({ title, html: body = "", lines }, open) {
  if (!lines) return element("details", { open }, html("summary", title), html(".folded", body));
  const rows = lines.map(([formula, reason], i) =>
    element("li", { hidden: i > 0 }, html(".line", formula), html(".reason", reason)),
  );
  const more = element("button.button", { hidden: rows.length < 2 }, "Next line");
  more.addEventListener("click", () => {
    const [row, ...rest] = rows.filter(({ hidden }) => hidden);
    row.hidden = false;
    more.hidden = !rest.length;
    if (more.hidden) focus(row);
    else announce(row.textContent);
  });
  return element("details", { open }, html("summary", title), element(".folded", element("ol.derivation", rows), more));
}

/** @type {(name: string, tag?: string) => HTMLElement} */
const named = (name, tag = "") => element(`${tag}.${name}.st-key-${name}`);

/** One stage serves one step, so nothing that was opened or chosen reaches the next. */
export class Stage {
  question = named("question", "h2");
  predict = named("predict");
  verdict = named("verdict");
  asides = named("asides");
  texts = {
    lead: named("lead"),
    sentence: named("sentence"),
    formula: named("formula"),
    prose: named("prose"),
    notes: named("notes"),
  };
  /** One for each picture, and the last for the form. */
  frames = [".frame.st-key-picture", ".frame.second.st-key-second_picture", ".frame", ".frame", ".form"].map((each) =>
    element(each),
  );
  /** What each frame shows. @type {(View | null)[]} */
  views = [];
  linkedAside = "";
  /** The readings that a screen reader has last met. @type {string[] | null} */
  heard = null;

  /**
   * @param {Shell} shell
   * @param {string} step
   */
  constructor(shell, step) {
    this.shell = shell;
    this.step = step;
    this.controls = new Controls(shell);
    const { lead, sentence, formula, prose, notes } = this.texts;
    this.stills = new Stills(shell.view.screen === "phone");
    const form = this.frames.at(-1);
    const result = [
      element(".pictures", this.frames.slice(0, -1)),
      element(".reading", sentence, formula),
      element(".text", prose, this.asides, notes),
    ];
    const side = element(".side", lead, this.controls.node);
    this.node = element(".stage", this.question, side, this.predict, element(".result", this.verdict, result), form);
    this.node.dataset.view = step;
  }

  /** Some pages hide these. @param {"question" | "lead"} name */
  focusOn(name) {
    focus([name === "lead" ? this.texts.lead : this.question, this.node].find(isVisible) ?? this.node);
  }

  /** The readings that have changed since this was last asked. */
  news() {
    const { heard } = this;
    this.heard = [this.verdict, this.texts.sentence, this.controls.captions].map((each) => each.textContent.trim());
    return this.heard.filter((text, i) => text && text !== heard?.[i]).join(" ");
  }

  /**
   * An early scene may have no picture yet, and then leaves the last one in place.
   * @param {Scene} whole
   * @param {{ values: Params, covered: boolean, choice: string | undefined, early: boolean, isDragged: boolean, isHomework: boolean }} options
   */
  async draw(whole, { values, covered, choice, early, isDragged, isHomework }) {
    const { shell } = this;
    // While covered, the result is not even in the page.
    const hidden = {
      lead: whole.setting,
      sentence: "",
      formula: "",
      prose: "",
      notes: "",
      source: "",
      asides: [],
      pictures: [],
    };
    const scene = covered ? { ...whole, ...hidden } : whole;
    const write = (/** @type {(keyof Stage["texts"])[]} */ ...names) => {
      for (const name of names) if (setHtml(this.texts[name], scene[name])) markTerms(this.texts[name], scene.step);
    };
    const hasGuessed = !covered && this.predict.contains(document.activeElement);
    this.node.classList.toggle("covered", covered);
    this.node.classList.toggle("plain", !scene.widgets.length && !scene.buttons.length && !scene.downloads.length);
    this.controls.node.inert = covered;
    setHtml(this.question, scene.question);
    write("lead");
    // The lead now says what to move, and the controls come next.
    if (hasGuessed) this.focusOn("lead");
    if (covered && scene.guess) {
      drawQuestion(this.predict, scene.guess, (slug) => shell.guess(slug), shell.features.besidePredict?.(shell));
    }
    const keepsLast = early && !whole.pictures.length;
    if (!(keepsLast && this.views.length)) this.controls.draw(scene, values);
    if (keepsLast) {
      this.heard ??= [];
      return;
    }

    write("sentence", "formula");
    if (!early) {
      write("prose", "notes");
      drawVerdict(this.verdict, scene, choice, isHomework, () => shell.reset());
      this.drawAsides(scene);
    }
    // What is there on arrival is left for the reader to come to.
    if (!this.heard) this.news();
    this.node.dataset.pictures = String(scene.pictures.length);
    const isOfOneForest = course.pages[pageOf(this.step)].sharesSettings && scene.pictures.length > 1;
    this.node.classList.toggle("tall", isOfOneForest || scene.pictures[0]?.kind === "viewer");
    const shown = this.frames.map((frame, i) => (frame.matches(".form") ? scene.form : scene.pictures[i]));
    await Promise.all(shown.map((picture, i) => this.drawPicture(i, picture, isDragged)));
    if (!early) this.openLinkedAside(scene);
  }

  /** Once only, and after the pictures have taken their room. @param {Scene} scene */
  openLinkedAside({ asides }) {
    const { aside } = this.shell.state.address.frame;
    const fold = this.asides.children[asides.findIndex(({ slug }) => slug === aside)]?.querySelector("details");
    if (!fold || this.linkedAside === aside) return;
    this.linkedAside = aside;
    fold.open = true;
    fold.scrollIntoView({ block: "center" });
    fold.querySelector("summary")?.focus({ preventScroll: true });
  }

  /** @param {Scene} scene */
  drawAsides({ asides, source }) {
    const code = { title: "The code behind this step", html: `<pre>${source}</pre>` };
    const all = source ? [...asides, code] : asides;
    for (const spare of [...this.asides.children].slice(all.length)) spare.remove();
    all.forEach((aside, i) => {
      const place = this.asides.children[i] ?? this.asides.appendChild(element(""));
      whenChanged(place, aside, () => fill(place, fold(aside, Boolean(place.querySelector("[open]")))));
    });
  }

  /** @type {(i: number, picture: Picture | null | undefined, isDragged: boolean) => unknown} */
  drawPicture(i, picture, isDragged) {
    const View = picture ? VIEWS[picture.kind] : undefined;
    if (this.views[i]?.constructor !== View) {
      this.views[i]?.close?.();
      this.views[i] = View ? new View(this.shell, this, i) : null;
      fill(this.frames[i], this.views[i]?.node, picture?.kind === "chart" && this.linkFrom(picture));
    }
    return picture && this.views[i]?.draw(picture, isDragged);
  }

  /** It covers the chart. A lecture and an embedded figure have no tabs to go to. @param {Chart} chart */
  linkFrom({ leadsTo }) {
    const { lecture, only } = this.shell.state.address.frame;
    if (!leadsTo || lecture || only) return null;
    return Object.assign(stepLink(this.shell, leadsTo, ".leads"), { ariaLabel: course.steps[leadsTo].title });
  }

  /** Draw these scenes' charts in idle moments, so that a drag only has to swap them. @param {Scene[]} scenes */
  drawAhead(scenes) {
    /** @type {(picture: Picture, place: number) => [number, Figure][]} */
    const figures = (picture, place) => {
      const view = this.views[place];
      return picture.kind === "chart" && view instanceof ChartView && view.size?.width
        ? [[place, view.figureOf(picture)]]
        : [];
    };
    return this.stills.drawAhead(scenes.flatMap(({ pictures }) => pictures.flatMap(figures)));
  }

  close() {
    this.stills.close();
    for (const view of this.views) view?.close?.();
    this.node.remove();
  }
}
