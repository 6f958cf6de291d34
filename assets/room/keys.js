// What this browser keeps of a room. No secret or token ever goes into an address.

import { addressOf, serialize } from "../app/address.js";
import { randomKey } from "../app/bytes.js";
import { primary } from "../app/dom.js";
import { createStore } from "../app/storage.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { Cut } from "./types.js" */

/** The teacher's secret, their room's code and when it closes at the latest; a phone's token and its unsent cuts, by room. */
export const keys = createStore("room", {
  secret: "",
  code: "",
  openUntil: 0,
  token: "",
  unsent: /** @type {Record<string, Cut[]>} */ ({}),
});

/** @param {"secret" | "token"} role */
export function keyFor(role) {
  if (!keys.read()[role]) keys.update({ [role]: randomKey() });
  return keys.read()[role];
}

export const hasRoomOpen = () => Boolean(keys.read().code) && keys.read().openUntil > Date.now();

/** The link whose Predict is on its way from its own page to the projector. */
export const carried = { link: "" };

/** A room may be on another server than the teacher's table. @type {(shell: Shell) => HTMLElement | false} */
export function askTheRoom(shell) {
  const ask = () => {
    const { address } = shell.state;
    carried.link = serialize({ ...address, frame: {} });
    shell.navigate(addressOf("room", { present: address.frame.present }));
  };
  const shown = shell.view.shown();
  const canAsk = !shown?.scene.usesTable && !shown?.position?.lecture.homework && !shell.state.address.frame.only;
  return canAsk && hasRoomOpen() && primary("Put it to the room", ask);
}
