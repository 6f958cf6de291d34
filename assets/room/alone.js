// The room for one visitor: first their own sample to cut, and then their tree among the others.

import { counted, element, fill } from "../app/dom.js";
import { cutting } from "./cutting.js";
import { tile, voteMap } from "./forest.js";
import { truth } from "./maps.js";
import { useColours } from "./styled.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { Room, Seat } from "./types.js" */

/** @param {Room} room */
function forest(room) {
  const [yours, ...others] = room.trees;
  const tiles = others.map((tree) => tile(tree, ""));
  const caption = `The vote of ${counted(room.trees.length, "tree")}. The true boundary is dashed.`;
  return element(
    ".among",
    element(".tiles", tile({ ...yours, name: "You" }), tiles),
    element(".together", voteMap(room, truth()), element("p.small", caption)),
  );
}

/** @type {(node: HTMLElement, data: { seat?: Seat, room: Room, colours: Record<string, string> }, shell: Shell) => void} */
export default function draw(node, { seat, room, colours }, shell) {
  useColours(node, colours);
  const shown = seat
    ? cutting(seat, (cuts) => shell.move({ cuts: cuts.map((cut) => cut.join("-")).join("_") }))
    : forest(room);
  const isNextScreen = node.querySelector(".room");
  fill(node, element(".room.alone", shown));
  if (isNextScreen) shell.view.arrive();
}
