// A talk's running order: each stop's link and time, beside its cues.

import { element, fill } from "../app/dom.js";
import { publicRoot } from "../app/host.js";
import { offlineButton, scormButton } from "./offline.js";
import "./styled.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { Offer } from "./offline.js" */
/** @typedef {{ title: string, link: string, when: string, cues: Record<string, string> }} Stop */

/** @param {Stop} stop */
function stop({ title, link, when, cues }) {
  return element(
    "li",
    element("p", element("a", { href: publicRoot + link, target: "_blank" }, title), element("span.small", when)),
    Object.entries(cues).map(([cue, words]) => element("p", element("span.small", cue), words)),
  );
}

/** @type {(node: HTMLElement, plan: Offer & { rows: Stop[], give: string, open: string }, shell: Shell) => void} */
export default function draw(node, plan, shell) {
  const actions = [
    element("a.button.primary", { href: publicRoot + plan.give }, "Give it now"),
    element("a.button", { href: publicRoot + plan.open }, "Open it, to share or to copy"),
    offlineButton(shell, () => plan),
    scormButton(shell, () => plan),
  ];
  fill(node, element(".options", actions), element("ol.stops", plan.rows.map(stop)));
}
