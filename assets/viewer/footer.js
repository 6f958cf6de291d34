// Under the plots: the key to the colours, and the tools for editing points.

import { contextOf, element, part } from "../app/dom.js";
import { markerIcon } from "./markers.js";
import { valueAt, valueText } from "./words.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { Forest, Place } from "./forest.js" */

/** The colour scale of a regression surface, between its two ends. @param {Forest} forest */
function scaleKey({ palette, target }) {
  const ramp = element("canvas.ramp", { width: palette.length / 4, height: 1 });
  contextOf(ramp).putImageData(new ImageData(new Uint8ClampedArray(palette), ramp.width), 0, 0);
  return element("span.key", `${target.name}: ${valueText(target, 0)}`, ramp, valueText(target, 1));
}

/** The link's `edits` is the only record of the edits, so quick clicks each build on the one before. */
export class Footer {
  label = 0;
  /** @type {string[][]} */
  history = [];
  /** @type {Forest | null} */
  forest = null;

  /**
   * @param {HTMLElement} section
   * @param {Shell} shell
   */
  constructor(section, shell) {
    this.part = (/** @type {string} */ name) => part(section, `.${name}`);
    this.shell = shell;
    this.part("undo").addEventListener("click", () => this.history.length && this.send(this.history.pop() ?? []));
    this.part("clear").addEventListener("click", () => this.edits.length && this.change([]));
  }

  get edits() {
    const [dataset, ...edits] = (this.shell.setting("edits") ?? "").split("~");
    return dataset === this.forest?.editing?.dataset ? edits : [];
  }

  /** @param {Forest} forest */
  use(forest) {
    const { classes, markers, editing } = forest;
    if (editing?.dataset !== this.forest?.editing?.dataset) [this.history, this.label] = [[], 0];
    this.forest = forest;
    const keys = editing ? [] : classes.map((name, k) => element("span.key", markerIcon(markers[k]), name));
    if (!classes.length && !forest.isCurve) keys.push(scaleKey(forest));
    if (forest.truth.length) keys.push(element("span.key.truth", classes.length ? "True boundary" : "True curve"));
    this.part("legend").replaceChildren(...keys);
    this.part("editor").hidden = !editing;
    this.showEditor();
  }

  showEditor() {
    if (!this.forest?.editing) return;
    const { classes, markers, editing } = this.forest;
    const { most } = editing;
    const used = this.edits.length;
    const choices = this.part("choices");
    // Rebuilding the buttons after every edit would take the keyboard's focus from them.
    if (choices.children.length !== classes.length) {
      const labels = classes.map((name, k) => {
        const radio = element("input", { type: "radio", name: "class" });
        radio.addEventListener("change", () => {
          this.label = k;
        });
        return element("label.key", radio, markerIcon(markers[k]), name);
      });
      choices.replaceChildren(...labels);
    }
    choices.querySelectorAll("input")[this.label].checked = true;
    const advice = used < most ? "" : ": undo or clear to make more";
    this.part("used").textContent = `${used} of ${most} edits${advice}`;
    this.part("undo").ariaDisabled = String(!this.history.length);
    this.part("clear").ariaDisabled = String(!used);
  }

  /**
   * Remove a training row, or with no row add a point of the chosen class at a place.
   * @type {(forest: Forest, place: Place, row: number | null) => void}
   */
  edit({ across, up, editing }, place, row) {
    if (!editing) return;
    const { edits } = this;
    const name = row === null ? undefined : editing.points[row];
    const coordinates = [valueAt(across, place.x), valueAt(up, place.y)].map((value) => value.toFixed(2));
    const removals = edits.filter((edit) => edit.startsWith("r"));
    if (name?.startsWith("a")) this.change(edits.filter((edit) => edit !== name));
    else if (edits.length >= editing.most) return;
    else if (!name) this.change([...edits, `a${coordinates.join("_")}_${this.label}`]);
    else if (!removals.includes(name) && removals.length < editing.removable) this.change([...edits, name]);
  }

  /** @param {string[]} edits */
  change(edits) {
    this.history.push(this.edits);
    this.send(edits);
  }

  /** @param {string[]} edits */
  send(edits) {
    this.shell.move({ edits: edits.length ? [this.forest?.editing?.dataset, ...edits].join("~") : "none" });
    this.showEditor();
  }
}
