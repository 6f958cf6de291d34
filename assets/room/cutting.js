// Growing a tree by touch. The cut runs through a point, which a finger or the arrow keys move.

import { announce } from "../app/announce.js";
import { ARROWS, button, clamp, element, enable, primary, shape } from "../app/dom.js";
import { keys } from "./keys.js";
import { box, boxes, map, marks, treeText } from "./maps.js";
import { grow, impurity, isInside, SIDE } from "./tree.js";

/** @import { Box, Cut, Seat } from "./types.js" */

const FEATURES = ["│ Cut on x1", "─ Cut on x2"];

/** @type {(seat: Seat, send: (cuts: Cut[]) => unknown) => HTMLElement} */
export function cutting({ code, rows, bag, mostCuts }, send) {
  let cuts = keys.read().unsent?.[code] ?? [];
  /** @type {number[] | null} */
  let point = null;
  let chosenFeature = 0;
  /** A drag stays in the box where it began. @type {Box | null} */
  let held = null;

  /** @param {number[]} where */
  const leafAt = (where) => grow(rows, bag, cuts).filter((leaf) => isInside(leaf, where))[0];

  /** The cut that is being tried, as a list of one or none. @returns {Cut[]} */
  function tried() {
    if (!point || cuts.length === mostCuts) return [];
    const leaf = leafAt(point);
    const [first, last] = [leaf.low[chosenFeature] + 1, leaf.high[chosenFeature] - 1];
    return first <= last ? [[leaf.box, chosenFeature, clamp(Math.round(point[chosenFeature]), first, last)]] : [];
  }

  /** @type {(where: number[], within?: Box) => void} */
  function moveTo(where, { low, high } = { low: [0, 0], high: [SIDE, SIDE] }) {
    point = where.map((value, feature) => clamp(value, low[feature], high[feature] - 0.5));
    draw();
  }

  /** @param {Cut[]} kept */
  function keep(kept) {
    [cuts, point] = [kept, null];
    keys.update({ unsent: { ...keys.read().unsent, [code]: cuts } });
    draw();
  }

  const [under, over] = [shape("g", {}), shape("g", {})];
  const picture = map("", under, marks(rows, bag), over);
  const board = element(
    ".board",
    { tabIndex: 0, role: "application", ariaLabel: "Your sample. Arrow keys move the cut, and Enter keeps it." },
    picture,
  );
  /** @param {PointerEvent} event */
  const pointed = ({ clientX, clientY }) => {
    const { left, bottom, width } = board.getBoundingClientRect();
    return [clientX - left, bottom - clientY].map((pixels) => (SIDE * pixels) / width);
  };
  board.addEventListener("pointerdown", (event) => {
    board.setPointerCapture(event.pointerId);
    moveTo(pointed(event));
    held = point && leafAt(point);
  });
  board.addEventListener("pointermove", (event) => held && moveTo(pointed(event), held));
  board.addEventListener("lostpointercapture", () => {
    held = null;
  });
  board.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (step) moveTo((point ?? [SIDE / 2, SIDE / 2]).map((value, feature) => value + 2 * step[feature]));
    else if (event.key === "Enter") keepButton.click();
    else return;
    event.preventDefault();
  });

  const featureButtons = FEATURES.map((label, feature) => {
    const onclick = () => {
      chosenFeature = feature;
      draw();
    };
    return element("button", { onclick }, label);
  });
  const keepButton = primary("Keep this cut", () => keep([...cuts, ...tried()]));
  const undoButton = button("Undo", () => keep(tried().length ? cuts : cuts.slice(0, -1)));
  const sendButton = button("Send my tree", async () => {
    keep([...cuts, ...tried()]);
    enable(sendButton, false);
    await send(cuts);
    draw();
  });
  const [reading, meter, count] = [element("strong"), element(".meter"), element("span.count")];
  const uncut = impurity(grow(rows, bag, []));

  function draw() {
    const [trial, before] = [tried(), grow(rows, bag, cuts)];
    const after = grow(rows, bag, [...cuts, ...trial]);
    const leaf = point && trial.length > 0 && leafAt(point);
    under.replaceChildren(...boxes(after));
    over.replaceChildren(...(leaf ? [box(leaf, "chosen"), blade(leaf, trial[0])] : []));
    reading.textContent = (leaf ? [before, after] : [before]).map((leaves) => impurity(leaves).toFixed(3)).join(" → ");
    meter.style.cssText = `--before: ${impurity(before) / uncut}; --after: ${impurity(after) / uncut}`;
    count.textContent = `${cuts.length} of ${mostCuts} cuts`;
    for (const [feature, each] of featureButtons.entries()) each.ariaPressed = String(feature === chosenFeature);
    enable(keepButton, Boolean(leaf));
    for (const each of [undoButton, sendButton]) enable(each, Boolean(leaf) || cuts.length > 0);
    picture.ariaLabel = `Your tree. ${treeText(after)}`;
    const trying = leaf ? `A cut at x${trial[0][1] + 1} = ${trial[0][2]}. ` : "";
    if (board.isConnected) announce(`${trying}Gini impurity ${impurity(after).toFixed(3)}. ${count.textContent} kept.`);
    sendButton.classList.toggle("primary", cuts.length === mostCuts);
  }

  draw();
  return element(
    ".cutting",
    element("p", "Touch a box and drag a cut to sort your sample. Larger marks were drawn more than once."),
    board,
    element(".judge", element("span", "Gini impurity ", reading), count, meter),
    element(".segments", featureButtons),
    element(".moves", undoButton, keepButton, sendButton),
  );
}

/** @type {(box: Box, cut: Cut) => SVGElement} */
function blade({ low, high }, [, feature, place]) {
  return shape("path", { class: "blade", d: `M${low.with(feature, place)}L${high.with(feature, place)}` });
}
