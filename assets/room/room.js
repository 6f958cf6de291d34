// /room: a phone if the address has a code, the projector if this browser has a room open, or else the door.

import { element, fill } from "../app/dom.js";
import { door } from "./door.js";
import { keys } from "./keys.js";
import { takeSeat } from "./phone.js";
import { project } from "./projector.js";
import { useColours } from "./styled.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { RoomPage } from "./types.js" */

/** @type {(node: HTMLElement, page: RoomPage, shell: Shell) => void} */
export default function draw(node, page, shell) {
  useColours(node, page.colours);
  /** Each view gets a new root, and stops talking to the server once that has left the page. @param {string} kind */
  const root = (kind) => {
    fill(node);
    return node.appendChild(element(`.room.${kind}`));
  };
  const toSeat = () => takeSeat(root("phone"), page, toDoor);
  const toProjector = (order = {}) => project(root("projector"), page, order, { shell, toDoor, open });
  const toOpenRoom = () => toProjector({ order: "open" });
  /** The browser draws the code, so that a proxy can route the very first message by it. */
  function open() {
    const draws = crypto.getRandomValues(new Uint32Array(4));
    keys.update({ code: Array.from(draws, (draw) => page.letters[draw % page.letters.length]).join("") });
    toOpenRoom();
  }
  function toDoor(notice = "") {
    // A room that only failed to answer is opened again, and not left behind.
    door(root("door"), page, notice, { shell, toSeat, open: keys.read().code ? toOpenRoom : open });
  }
  if (page.code) toSeat();
  else if (keys.read().code) toProjector();
  else toDoor();
}
