// A scene's controls and buttons. Each is kept from scene to scene, so focus and a drag survive a redraw.

import { clamp, element, enable, fill, setHtml, whenChanged } from "./dom.js";
import { Slider } from "./slider.js";

/** @import { Shell } from "./shell.js" */
/** @import { Action, ChoiceWidget, NumberWidget, Params, Scene, Widget } from "./types.js" */
/**
 * Returns a control's input, and a function that shows a value in it.
 * @template W
 * @typedef {(widget: W, set: (value: string) => void) => [HTMLElement, (value: string) => unknown]} Builder
 */

/** @type {Builder<Pick<ChoiceWidget, "label" | "options">>} */
export function menu({ label, options }, set) {
  const items = options.map(([value, words]) => element("option", { value }, words));
  const select = element("select", { ariaLabel: label }, items);
  select.addEventListener("change", () => set(select.value));
  return [select, (value) => Object.assign(select, { value })];
}

/** @type {typeof menu} */
export function segments({ label, options }, set) {
  const buttons = options.map(([value, words]) => element("button", { value, onclick: () => set(value) }, words));
  const show = (/** @type {string} */ value) => {
    for (const button of buttons) button.ariaPressed = String(button.value === value);
  };
  return [element(".segments", { role: "group", ariaLabel: label }, buttons), show];
}

/** @type {Builder<NumberWidget>} */
function number({ label, low, high }, set) {
  const input = element("input", { type: "number", min: low, max: high, ariaLabel: label });
  let isTyping = false;
  input.addEventListener("input", () => {
    isTyping = true;
  });
  input.addEventListener("change", () => {
    isTyping = false;
    input.valueAsNumber = clamp(Math.round(input.valueAsNumber || 0), low, high);
    set(input.value);
  });
  return [input, (value) => isTyping || Object.assign(input, { value })];
}

/** @type {Builder<Widget>} */
function onOff({ label }, set) {
  const input = element("input", { type: "checkbox", role: "switch", ariaLabel: label });
  input.addEventListener("change", () => set(String(input.checked)));
  return [input, (value) => Object.assign(input, { checked: value === "true" })];
}

/** @type {Record<string, Builder<any>>} */
const BUILDERS = { menu, buttons: segments, number, switch: onOff };

/** Such as "Trees, B: 100". @type {(widget: Widget, link: Params) => string} */
export function inWords(widget, link) {
  const value = link[widget.key];
  const unit = "unit" in widget ? widget.unit : "";
  return `${widget.label}: ${"options" in widget ? Object.fromEntries(widget.options)[value] : value + unit}`;
}

class Field {
  /** @type {(value: string) => unknown} */
  show = () => {};

  /**
   * @param {Widget} widget
   * @param {Shell} shell
   */
  constructor({ key, kind }, shell) {
    this.node = element(`${kind === "buttons" ? "" : "label"}.control.${kind}.st-key-${key}`);
    this.set = (/** @type {string} */ value) => shell.move({ [key]: value });
  }

  /** @type {(widget: Widget, text: string) => void} */
  update(widget, text) {
    whenChanged(this.node, widget, () => {
      const [input, show] = BUILDERS[widget.kind](widget, this.set);
      fill(this.node, element("span.label", widget.label), input);
      this.node.title = input.ariaDescription = widget.help ?? "";
      this.show = show;
    });
    this.show(text);
  }
}

/**
 * Put these nodes in a parent, touching only those that are out of place.
 * @type {(parent: Element, nodes: Element[]) => void}
 */
function arrange(parent, nodes) {
  for (const child of [...parent.children]) if (!nodes.includes(child)) child.remove();
  for (const [i, node] of nodes.entries())
    if (parent.children[i] !== node) parent.insertBefore(node, parent.children[i]);
}

/** @type {<V>(map: Map<string, V>, key: string, create: () => V) => V} */
function getOrCreate(map, key, create) {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}

export class Controls {
  /** @type {Map<string, Slider>} */
  sliders = new Map();
  /** @type {Map<string, Field>} */
  fields = new Map();
  /** @type {Map<string, HTMLElement>} */
  buttons = new Map();
  main = element(".main");
  actions = element(".actions");
  captions = element(".captions");
  rest = element(".rest");
  more = element("details.more", element("summary", "More settings"), this.rest);

  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
    const back = element("button.link.st-key-reset", { onclick: () => shell.reset() }, "Reset");
    this.changed = element(".changed", "You have changed this step's settings. ", back);
    this.node = element(".controls.st-key-controls", this.main, this.actions, this.captions, this.more, this.changed);
  }

  /** @param {string | null | undefined} key */
  slider(key) {
    const slider = this.sliders.get(key ?? "");
    return slider?.node.isConnected ? slider : undefined;
  }

  engagedSlider() {
    return [...this.sliders.values()].find((slider) => slider.isEngaged && slider.node.isConnected);
  }

  /**
   * `values` may be ahead of the scene, while the server has yet to hear of a move.
   * @type {(scene: Scene, values: Params) => void}
   */
  draw(scene, values) {
    const { shell } = this;
    const nodeOf = (/** @type {Widget} */ widget) => {
      const { key } = widget;
      if (widget.kind === "slider") {
        const slider = getOrCreate(this.sliders, key, () => new Slider(widget, shell));
        // Play would run through a challenge's answer.
        slider.update(widget, values[key], key === scene.slider && scene.solved === null);
        return slider.node;
      }
      const field = getOrCreate(this.fields, key, () => new Field(widget, shell));
      field.update(widget, values[key]);
      return field.node;
    };
    arrange(this.main, scene.widgets.filter(({ main }) => main).map(nodeOf));
    const sliders = [...this.main.querySelectorAll(".slider")].filter((each) => each instanceof HTMLElement);
    for (const [i, { style }] of sliders.entries()) style.setProperty("--sliders-above", String(i));
    arrange(this.rest, scene.widgets.filter(({ main }) => !main).map(nodeOf));
    this.more.hidden = !this.rest.children.length;
    this.changed.hidden = !scene.changed.some((key) => values[key] !== "upload");
    setHtml(this.captions, scene.captions);
    arrange(this.actions, [
      ...scene.buttons.map((each) => this.button(each, () => shell.press(each))),
      ...scene.downloads.map((each) => this.button(each, () => void shell.features.download?.(shell, each))),
    ]);
  }

  /** @type {(action: Action, onclick: () => void) => HTMLElement} */
  button({ key, label, primary = false, enabled = true }, onclick) {
    const holder = getOrCreate(this.buttons, key, () => element(`span.st-key-${key}`, element("button")));
    const className = primary ? "button primary" : "button";
    Object.assign(holder.children[0], { textContent: label, className, onclick });
    enable(holder.children[0], enabled);
    return holder;
  }
}
