// The projector in a Predict: choosing a step's question, the tally, and the reveal.

import { addressOfStep, changed, keyOf, parse, serialize } from "../app/address.js";
import { course, pageOf, stepOf } from "../app/course.js";
import { detour } from "../app/detour.js";
import { element, fill, html, part, slowButton, whenChanged } from "../app/dom.js";
import { link } from "../app/header.js";
import { headcount, outcomeOf } from "./words.js";

/** @import { Child } from "../app/dom.js" */
/** @import { Shell } from "../app/shell.js" */
/** @import { Address } from "../app/types.js" */
/** @import { Say } from "./polling.js" */
/** @import { Poll, Room, RoomPage } from "./types.js" */

/** Where a poll came from a slide, this is that slide, so the lecture goes on. @type {(poll: Poll, shell: Shell) => Address} */
export function experimentOf(poll, shell) {
  const [asked, left] = [parse(poll.link), detour()];
  const isOfSlide = left?.from === "lecture" && keyOf(left.address) === keyOf(asked);
  return changed(isOfSlide ? left.address : asked, { covered: null, present: shell.state.address.frame.present });
}

/** @type {(room: Room, say: Say, page: RoomPage, shell: Shell) => (room: Room) => HTMLElement} */
export function predicting(_, say, { questions }, shell) {
  const node = element(".predicting");
  return (room) => {
    const { poll } = room;
    whenChanged(node, [poll?.link, poll?.revealed], () =>
      fill(node, poll ? asking(poll, say, shell) : choosing(questions, say)),
    );
    if (poll) count(node, room, poll);
    return node;
  };
}

/** @type {(questions: string[], say: Say) => Child} */
function choosing(questions, say) {
  const button = (/** @type {string} */ step) =>
    slowButton(course.steps[step].title, () => say({ order: "put", link: serialize(addressOfStep(step)) }));
  const lessons = [...Map.groupBy(questions, pageOf)].flatMap(([page, steps]) => [
    element("strong", course.pages[page].title),
    element(".options", steps.map(button)),
  ]);
  return [element("h2", "Put a step's question to the room"), element(".lessons", lessons)];
}

/** @type {(poll: Poll, say: Say, shell: Shell) => Child} */
function asking(poll, say, shell) {
  const step = stepOf(parse(poll.link));
  const bars = poll.options.map(([slug, words]) =>
    element(slug === poll.outcome ? ".choice.right" : ".choice", html("span", words), element("strong")),
  );
  const next = poll.revealed
    ? link(shell, experimentOf(poll, shell), ".button.primary", "Show the experiment")
    : element("button.button.primary", { onclick: () => say({ order: "reveal" }) }, "Reveal");
  const another = element("button.button", { onclick: () => say({ order: "put", link: "" }) }, "Another question");
  return [
    element("p.kicker", `${course.pages[pageOf(step)].title}: ${course.steps[step].title}`),
    html("h2", poll.question),
    element(".choices", bars),
    poll.revealed ? outcomeOf(poll) : "",
    element(".options", next, another, element("span.soft.answered")),
  ];
}

/** @type {(node: HTMLElement, room: Room, poll: Poll) => void} */
function count(node, room, { tally }) {
  const total = tally.reduce((sum, votes) => sum + votes);
  for (const [i, votes] of tally.entries()) {
    const bar = part(node, `.choice:nth-child(${i + 1})`);
    bar.style.setProperty("--share", String(votes / (total || 1)));
    fill(part(bar, ":scope > strong"), votes);
  }
  part(node, ".answered").textContent =
    `${total} answered, of ${headcount(room)}${room.simulated ? ", who guess at random" : ""}.`;
}
