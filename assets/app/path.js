// Below the stage: the course's parts or a slide's ending, where the reader is on the path, and the way on.

import {
  course,
  isCheck,
  isOnPath,
  isSideTrip,
  neighbours,
  numberedSteps,
  pageOf,
  partNumber,
  resumeWords,
} from "./course.js";
import { element, part } from "./dom.js";
import { focus, oneTabStop } from "./focus.js";
import { link, stepLink } from "./header.js";
import { neighbourOf, slideAddress, slideKey } from "./lecture.js";
import { leftPathAt, standing } from "./marks.js";
import { slideEnding } from "./quiz.js";

/** @import { Child } from "./dom.js" */
/** @import { Marks } from "./marks.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Detour, Position, Sheet } from "./types.js" */

/** Two rows of dots fit the bar, each large enough to hit. */
const MOST_DOTS = 36;
/** @type {Record<string, string>} */
const STANDINGS = { "": "not seen", open: "not answered", unclear: "answered" };

/** @param {Shell} shell */
function partCards(shell) {
  const cards = course.parts.map(({ title, summary, steps }, i) => {
    const heading = element("strong", element("span.number", i + 1), title);
    return stepLink(shell, steps[0], ".card", heading, element("span", summary));
  });
  const heading = element("h3", `The course: ${numberedSteps().length} steps, about 45 minutes`);
  const ask = stepLink(shell, "questions/ask", "", "Or ask your own question");
  return [element(".options", { style: "justify-content: space-between" }, heading, ask), element(".cards", cards)];
}

/** @type {(shell: Shell, name: string, marks: Marks, inLecture: boolean) => Child} */
export function ending(shell, name, marks, inLecture) {
  if (pageOf(name) === "" && !inLecture) return partCards(shell);
  return marks.ending && slideEnding(marks, marks.ending);
}

/** @type {(node: HTMLElement, title: string, stands: string, isCurrent: boolean) => HTMLElement} */
function dot(node, title, stands, isCurrent) {
  node.dataset.standing = stands;
  const ariaLabel = `${title} (${STANDINGS[stands] ?? stands})`;
  return Object.assign(node, { title, ariaLabel, ariaCurrent: isCurrent ? "step" : null });
}

/** @type {(label: string, groups: Child[], words: string) => HTMLElement} */
function where(label, groups, words) {
  const dots = groups.map((group) => element("span", group));
  return element(".where", oneTabStop(element("nav.dots", { ariaLabel: label }, dots)), element("span", words));
}

/** @type {(next: Child, hasEnding?: boolean) => HTMLElement} */
function onward(next, hasEnding) {
  const onclick = () => {
    const ending = part(document, ".lab .ending");
    ending.scrollIntoView();
    focus(ending);
  };
  const check = hasEnding && element("button.link.check", { onclick }, "Check yourself");
  return element(".onward", check, next && element("span.st-key-next", next));
}

/** @type {(title: string, words?: string) => Child} */
const nextWords = (title, words = "Next") => [words, element("span.title", `: ${title}`)];

/** @param {string} name */
function placeWords(name) {
  if (isSideTrip(name)) return "A side trip";
  if (isCheck(name)) return `Part ${partNumber(name)} of ${course.parts.length}`;
  return `Step ${numberedSteps().indexOf(name) + 1} of ${numberedSteps().length}`;
}

/** @type {(name: string, next: string, leftAt?: string) => Child} */
function onwardWords(name, next, leftAt) {
  const { title } = course.steps[next];
  if (pageOf(name) === "") return resumeWords(leftAt);
  return nextWords(title, isSideTrip(name) ? (leftAt ? "Return" : "To the course") : "Next");
}

/** @type {(shell: Shell, name: string, sheet: Sheet) => Child} */
export function wayOn(shell, name, sheet) {
  const leftAt = leftPathAt(shell.state.address);
  const { previous, next } = neighbours(name, leftAt);
  if (!previous && !next) return null;
  const stepDot = (/** @type {string} */ step) =>
    dot(stepLink(shell, step, ""), course.steps[step].title, standing(sheet, step), step === name);
  const groups = course.parts.map(({ steps }) => steps.map(stepDot));
  const button = next && stepLink(shell, next, ".button.primary.next", onwardWords(name, next, leftAt));
  return [
    previous ? stepLink(shell, previous, ".button.previous", "Back") : element("span"),
    course.lessons.includes(pageOf(name)) ? where("The course", groups, placeWords(name)) : element(".where"),
    isOnPath(name) && !next ? element("strong.onward", "The end") : onward(button),
  ];
}

/** @type {(shell: Shell, detour: Detour) => Child} */
export function wayBack(shell, { address, number, from, end }) {
  const onclick = () => {
    end();
    shell.view.draw();
  };
  return [
    link(shell, address, ".button.primary.previous", `Back to slide ${number}`),
    element(".where.outside", `This page is outside the ${from}.`),
    element(".onward", element("button.link", { onclick }, `Leave the ${from}`)),
  ];
}

/** @type {(shell: Shell, position: Position, marks: Marks) => Child} */
export function wayThroughLecture(shell, position, marks) {
  const { lecture, slide, number } = position;
  if (!slide) return null;
  const [{ address }, sheet, coming] = [shell.state, marks.sheet.read(), lecture.slides[number]];
  const dots = lecture.slides.map(({ title }, i) => {
    const stands = standing(sheet, slideKey(lecture, i + 1));
    return dot(link(shell, slideAddress(address, lecture, i + 1), ""), title, stands, i + 1 === number);
  });
  const [previous, next] = [neighbourOf(address, position, "previous"), neighbourOf(address, position, "next")];
  return [
    previous ? link(shell, previous, ".button.previous", "Back") : element("span"),
    where("The slides", dots.length > MOST_DOTS ? [] : [dots], `${number} of ${dots.length}`),
    onward(
      next && link(shell, next, ".button.primary.next", coming ? nextWords(coming.title) : "Finish"),
      Boolean(marks.ending),
    ),
  ];
}
