// The first screen: how to join, and who has.

import { addressOf } from "../app/address.js";
import { element } from "../app/dom.js";
import { publicUrl } from "../app/host.js";
import { loopbackWarning, qrCode } from "../app/share.js";
import { headcount } from "./words.js";

/** @import { Room } from "./types.js" */

const MOST_NAMES = 24;

export const SITE = publicUrl(addressOf("room")).replace(/^https?:\/\//, "");

/** @type {(room: Room) => (room: Room) => HTMLElement} */
export function lobby({ code }) {
  const href = publicUrl(addressOf("room", { code }));
  const [picture, count, names] = [element(".scan"), element("h3"), element(".names")];
  qrCode(href).then((image) => picture.append(image));
  const node = element(
    ".lobby",
    picture,
    element(
      ".invitation",
      element("h2", "The class is the forest"),
      element("p", "Scan, or go to ", element("strong", SITE), " and type"),
      element("p.room-code", code),
      loopbackWarning(),
      element(".joined", count, element("a", { href, target: "_blank" }, "Play in another tab")),
      names,
    ),
  );
  return (room) => {
    count.textContent = room.players.length ? `Here: ${headcount(room)}` : "Nobody is here yet";
    const newest = room.players
      .toReversed()
      .sort((a, b) => Number(a.simulated) - Number(b.simulated))
      .slice(0, MOST_NAMES);
    names.replaceChildren(...newest.map(({ name, simulated }) => element(simulated ? "span.simulated" : "span", name)));
    return node;
  };
}
