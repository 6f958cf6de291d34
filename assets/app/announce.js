// What a screen reader says unasked. It is outside the page, since a busy part of a page is not read.

import { element } from "./dom.js";

/** Quick key presses are one move, and only their last result is worth hearing. */
const SETTLING_MS = 400;

const region = document.body.appendChild(element(".unseen.announcer", { ariaLive: "polite", ariaAtomic: "true" }));

/**
 * A function that says its news, unless it is given other news first. News that is a function is asked for its words
 * when their time has come.
 */
export function announcer() {
  let timer = 0;
  return (/** @type {string | (() => string)} */ news) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const text = typeof news === "string" ? news : news();
      if (text) region.replaceChildren(text);
    }, SETTLING_MS);
  };
}

export const announce = announcer();
