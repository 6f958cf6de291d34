// What this browser keeps of a room. No secret or token ever goes into an address.

import { addressOf } from "../app/address.js";
import { randomKey } from "../app/bytes.js";
import { primary } from "../app/dom.js";
import { createStore } from "../app/storage.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { Scene } from "../app/types.js" */
/** @import { Cut } from "./types.js" */

/** The teacher's secret, their room's code and when it closes at the latest; a phone's token and its unsent cuts. */
export const keys = createStore("room", {
  secret: "",
  code: "",
  openUntil: 0,
  token: "",
  unsent: /** @type {{ code: string, round: number, cuts: Cut[] } | null} */ (null),
});

/** @param {"secret" | "token"} role */
export function keyFor(role) {
  if (!keys.read()[role]) keys.update({ [role]: randomKey() });
  return keys.read()[role];
}

export const hasRoomOpen = () => Boolean(keys.read().code) && keys.read().openUntil > Date.now();

/** The step whose Predict is on its way from its own page to the projector. */
export const carried = { step: "" };

/** @type {(shell: Shell, scene: Scene) => HTMLElement | false} */
export function askTheRoom(shell, { step, onPreset }) {
  const ask = () => {
    carried.step = step;
    shell.navigate(addressOf("room", { present: shell.state.address.frame.present }));
  };
  return onPreset && hasRoomOpen() && primary("Put it to the room", ask);
}
