// What a screen reader says unasked. It is outside the page, since a busy part of a page is not read.

import { element } from "./dom.js";

/** Quick key presses are one move, and only their last result is worth hearing. */
const SETTLING_MS = 400;

const region = document.body.appendChild(element(".unseen.announcer", { ariaLive: "polite", ariaAtomic: "true" }));
let timer = 0;

/**
 * Say this, unless something else comes first. A function is asked for its words when their time has come.
 * @param {string | (() => string)} news
 */
export function announce(news) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const text = typeof news === "string" ? news : news();
    if (text) region.replaceChildren(text);
  }, SETTLING_MS);
}
