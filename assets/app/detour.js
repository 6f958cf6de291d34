// The way back to a slide, for whoever has left it by a link, a menu or a poll. It lasts as long as the tab.

import { changed, parse, serialize } from "./address.js";
import { positionOf } from "./state.js";
import { createStore } from "./storage.js";

/** @import { State } from "./state.js" */
/** @import { Address, Detour } from "./types.js" */

const lastSlide = createStore("slide", { link: "", number: 0, homework: false }, "sessionStorage");
/** @type {Address | null} */
let remembered = null;

const endDetour = () => lastSlide.replace({});

/** A title page is the end of its lecture. @param {State} state */
export function rememberSlide(state) {
  const { address } = state;
  const position = address !== remembered && positionOf(state, address);
  if (!position) return;
  remembered = address;
  const { slide, number, lecture } = position;
  if (slide)
    lastSlide.replace({ link: serialize(changed(address, { aside: null })), number, homework: lecture.homework });
  else endDetour();
}

/** @returns {Detour | null} */
export function detour() {
  const { link, number, homework } = lastSlide.read();
  return link ? { address: parse(link), number, from: homework ? "homework" : "lecture", end: endDetour } : null;
}
