// All that a teacher can do, as cards.

import { element, fill } from "../app/dom.js";
import { publicRoot } from "../app/host.js";
import "./styled.js";

/** @param {string[]} offer */
const card = ([link, title, about]) =>
  element("a.card", { href: publicRoot + link }, element("strong", title), element("span", about));

/** @type {(node: HTMLElement, groups: Record<string, string[][]>) => void} */
export default function draw(node, groups) {
  const sections = Object.entries(groups).map(([heading, offers]) =>
    element("section.group", element("h3", heading), element(".cards", offers.map(card))),
  );
  fill(node, sections);
}
