// Below the stage: a lesson's ending, where the reader is on the path, and the way on.

import { coreSteps, course, firstStep, lessons, neighbours, pageOf, questionsAfter } from "./course.js";
import { element, html, part } from "./dom.js";
import { link, stepLink } from "./header.js";
import { neighbourOf, slideAddress } from "./lecture.js";
import { standing } from "./marks.js";
import { checkYourself } from "./quiz.js";

/** @import { Child } from "./dom.js" */
/** @import { Marks } from "./marks.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Position, Sheet } from "./types.js" */

/** @param {Shell} shell */
function lessonCards(shell) {
  const cards = lessons().map((page, i) => {
    const { title, summary } = course.pages[page];
    const heading = element("strong", element("span.number", i + 1), title);
    return stepLink(shell, firstStep(page), ".card", heading, html("span", summary));
  });
  const heading = `The course: ${cards.length} lessons, ${course.path.length} steps, about 45 minutes`;
  return [element("h3", heading), element(".cards", cards)];
}

/**
 * A lecture keeps the questions, but offers no side trips.
 * @type {(shell: Shell, name: string, marks: Marks, inLecture: boolean) => Child}
 */
export function ending(shell, name, marks, inLecture) {
  if (pageOf(name) === "" && !inLecture) return lessonCards(shell);
  if (!marks.lesson) return null;
  const deeper = course.pages[marks.lesson].steps.filter((step) => !step.core && !inLecture);
  const links = deeper.map((step) => stepLink(shell, step.name, ".button", step.title));
  return [
    checkYourself(marks),
    links.length > 0 && [element("h3", "Go deeper, if you like"), element(".options", links)],
  ];
}

/** @type {(node: HTMLElement, title: string, stands: string, isCurrent: boolean) => HTMLElement} */
function dot(node, title, stands, isCurrent) {
  node.dataset.standing = stands;
  return Object.assign(node, { title, ariaLabel: title, ariaCurrent: isCurrent ? "step" : null });
}

/** @type {(label: string, groups: Child[], words: string) => HTMLElement} */
function where(label, groups, words) {
  const dots = groups.map((group) => element("span", group));
  return element(".where", element("nav.dots", { ariaLabel: label }, dots), element("span", words));
}

/** @type {(lesson: string, next: Child) => HTMLElement} */
function onward(lesson, next) {
  const onclick = () => part(document, ".lab .ending").scrollIntoView({ behavior: "smooth" });
  const check = lesson && element("button.link.check", { onclick }, "Check yourself");
  return element(".onward", check, next && element("span.st-key-next", next));
}

/** @param {string} title */
const nextWords = (title) => ["Next", element("span.title", `: ${title}`)];

/** @type {(shell: Shell, name: string, sheet: Sheet) => Child} */
export function wayOn(shell, name, sheet) {
  const { previous, next } = neighbours(name);
  if (!previous && !next) return null;
  const [page, place] = [pageOf(name), course.path.indexOf(name)];
  const stepDot = (/** @type {string} */ step) =>
    dot(stepLink(shell, step, ""), course.steps[step].title, standing(sheet, step), step === name);
  const groups = lessons().map((lesson) => coreSteps(lesson).map(stepDot));
  const words = place >= 0 ? `Step ${place + 1} of ${course.path.length}` : "A side trip";
  const title = next && (pageOf(next) === page ? course.steps[next] : course.pages[pageOf(next)]).title;
  const onwards = page === "" ? "Start the course" : nextWords(title ?? "");
  return [
    previous ? stepLink(shell, previous, ".button.previous", "Back") : element("span"),
    lessons().includes(page) ? where("The course", groups, words) : element(".where"),
    onward(questionsAfter(name), next && stepLink(shell, next, ".button.primary.next", onwards)),
  ];
}

/** @type {(shell: Shell, position: Position, marks: Marks) => Child} */
export function wayThroughLecture(shell, position, marks) {
  const { lecture, slide, number } = position;
  if (!slide) return null;
  const [{ address }, sheet, coming] = [shell.state, marks.sheet.read(), lecture.slides[number]];
  const dots = lecture.slides.map(({ title }, i) =>
    dot(link(shell, slideAddress(address, lecture, i + 1), ""), title, standing(sheet, i + 1), i + 1 === number),
  );
  const [previous, next] = [neighbourOf(address, position, "previous"), neighbourOf(address, position, "next")];
  return [
    previous ? link(shell, previous, ".button.previous", "Back") : element("span"),
    where("The slides", [dots], `${number} of ${dots.length}`),
    onward(
      marks.lesson,
      next && link(shell, next, ".button.primary.next", coming ? nextWords(coming.title) : "Finish"),
    ),
  ];
}
