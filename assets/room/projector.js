// The teacher's browser: the bar that runs the room, above it the screen that the class sees.

import { detour } from "../app/detour.js";
import { closest, element, fill, openDialog, primary, toggle, whenChanged } from "../app/dom.js";
import { link } from "../app/header.js";
import { CLICKER } from "../app/keys.js";
import { growing, result } from "./forest.js";
import { carried, hasRoomOpen, keyFor, keys } from "./keys.js";
import { lobby, SITE } from "./lobby.js";
import { converse, isOnShow } from "./polling.js";
import { experimentOf, predicting } from "./question.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { Say } from "./polling.js" */
/** @import { Room, RoomPage } from "./types.js" */

/** benchmarks/room.py reads this. */
const POLL_MS = 700;

/**
 * Each sets a screen up, and returns what draws it. So a screen can add just what has arrived.
 * @type {Record<string, (room: Room, say: Say, page: RoomPage, shell: Shell) => (room: Room) => HTMLElement>}
 */
const SCREENS = { join: lobby, grow: growing, result: () => result, question: predicting };

const STOPS = [
  ["Join", "join"],
  ["Grow", "grow"],
  ["Result", "result"],
  ["Predict", "question"],
];

/** @param {Room} room */
const placeOf = (room) => STOPS.findIndex(([, name]) => name === room.screen);

/**
 * @type {(root: HTMLElement, page: RoomPage, order: object, ways: { shell: Shell, toDoor: (notice?: string) => void,
 *   open: () => void }) => void}
 */
export function project(root, page, order, { shell, toDoor, open }) {
  const [screen, bar, secret] = [element(".screen"), element("footer"), keyFor("secret")];
  const first = carried.link ? { order: "put", link: carried.link } : order;
  carried.link = "";
  /** @type {Room | undefined} */
  let room;
  let draw = result;
  let isClosing = false;
  const sender = () => ({ secret, seen: room?.version });
  const onRefusal = (/** @type {string} */ message) => void (room || toDoor(message));
  const { say, notice } = converse(root, {
    code: keys.read().code,
    sender,
    first,
    everyMs: POLL_MS,
    onNews,
    onRefusal,
  });
  root.append(screen, notice, bar);

  const goTo = (/** @type {string[]} */ [, name]) => say({ order: "show", screen: name });

  /** @param {Room} news */
  function onNews(news) {
    if (news.screen === "taken") return open();
    if (news.screen === "gone") {
      const isLost = hasRoomOpen() && !isClosing;
      keys.update({ code: "", openUntil: 0 });
      return toDoor(
        isLost
          ? `Your room has ended: it was ${page.limits.hours} hours old or deserted, or the server restarted.`
          : "",
      );
    }
    if (!hasRoomOpen()) keys.update({ openUntil: Date.now() + page.limits.hours * 3_600_000 });
    room = news;
    whenChanged(screen, news.screen, () => {
      draw = SCREENS[news.screen](news, say, page, shell);
    });
    const shown = draw(news);
    if (screen.firstChild !== shown) fill(screen, shown);
    whenChanged(bar, [placeOf(news), news.simulated], () => drawBar(news));
  }

  /** @param {Room} news */
  function drawBar(news) {
    const stops = STOPS.map((stop, i) =>
      element("button", { ariaPressed: i === placeOf(news), onclick: () => goTo(stop) }, stop[0]),
    );
    const left = detour();
    fill(
      bar,
      left && link(shell, left.address, ".button.previous", `Slide ${left.number}`),
      element("nav.segments", { ariaLabel: "The room's screens" }, stops),
      toggle("Simulated players", news.simulated > 0, (simulating) => say({ order: "simulate", simulating })),
      element("button.tool", { onclick: confirmClosing }, "Close"),
      element("span.way-in", `${SITE} `, element("strong", news.code)),
    );
  }

  function confirmClosing() {
    const close = () => {
      dialog.close();
      isClosing = true;
      say({ order: "close" });
    };
    const consequence = element("p", "Its trees and answers are erased, and its code stops working.");
    const dialog = openDialog("Close the room?", consequence, primary("Close the room", close));
  }

  /** A presenter's clicker walks the bar, reveals an answer, and then goes on to its experiment. */
  addEventListener("keydown", function click(event) {
    if (!isOnShow(root)) return removeEventListener("keydown", click);
    const way = CLICKER[event.key];
    if (!way || !room || event.altKey || event.metaKey || closest(event, "dialog")) return;
    const stop = STOPS[placeOf(room) + (way === "next" ? 1 : -1)];
    if (way === "next" && room.poll?.revealed) shell.navigate(experimentOf(room.poll, shell));
    else if (way === "next" && room.poll) say({ order: "reveal" });
    else if (stop) goTo(stop);
  });
}
