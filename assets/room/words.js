// Small pieces that the phone and the projector both show.

import { counted, element, html } from "../app/dom.js";

/** @import { Poll, Room, Score } from "./types.js" */

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** A large number over its name. @type {(kind: string, name: string, share: number) => HTMLElement} */
export const figure = (kind, name, share) =>
  element(`.figure.${kind}`, element("strong", percent(share)), element("span", name));

/** @param {Score} score */
export const errorRates = ({ average, vote }) => [
  figure("of-trees", "the average tree", average),
  figure("of-forest", "the vote", vote),
];

/** @param {Poll} poll */
export function outcomeOf({ options, outcome, why }) {
  const words = Object.fromEntries(options)[outcome ?? ""];
  return html(
    "p.verdict",
    words ? `The experiment says: <strong>${words}</strong>. ${why}` : "This experiment could not tell.",
  );
}

/** @param {Room} room */
export const headcount = ({ phones, simulated }) =>
  [(phones || !simulated) && counted(phones, "phone"), simulated && counted(simulated, "simulated player")]
    .filter(Boolean)
    .join(" and ");
