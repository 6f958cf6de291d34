// What a student has earned in a lecture, by the rule of classroom/marking.py.

import { parse } from "./address.js";
import { course, stepOf } from "./course.js";
import { slideKey } from "./lecture.js";
import { isOpen } from "./marks.js";

/** @import { Lecture, Sheet } from "./types.js" */
/** @typedef {{ points: number, outOf: number, isSeen: boolean, isDone: boolean }} Tally */

export const RULE =
  "Every guess earns a point, right or wrong. A closing question earns one if the first answer is right, and a challenge if it is solved.";
const GUESSED = ["pending", "right", "wrong", "unclear"];

/** A challenge that was tried holds nobody up. @type {(lecture: Lecture, sheet: Sheet, number: number) => Tally} */
function slideTally(lecture, { seen, answers }, number) {
  const [{ link, questions }, key] = [lecture.slides[number - 1], slideKey(lecture, number)];
  const { guess, challenge, closing } = course.steps[stepOf(parse(link))].asked;
  const length = course.endings[questions]?.questions.length ?? closing;
  const closings = Array.from({ length }, (_, i) => answers[`${key}.${i + 1}`]);
  const [own, isSeen] = [answers[key], seen.includes(key)];
  // On some data a step asks for no guess, and then seeing it is enough.
  const guesses = guess ? [own ? GUESSED.includes(own.mark) : isSeen] : [];
  const earned = [...guesses, ...[...(challenge ? [own] : []), ...closings].map((each) => each?.mark === "right")];
  const isWaiting = (guess && own?.mark === "open") || closings.some(isOpen);
  return { points: earned.filter(Boolean).length, outOf: earned.length, isSeen, isDone: isSeen && !isWaiting };
}

/** The whole, which is seen once any slide is, and each slide's part. @type {(lecture: Lecture, sheet: Sheet) => Tally & { slides: Tally[] }} */
export function tally(lecture, sheet) {
  const slides = lecture.slides.map((_, i) => slideTally(lecture, sheet, i + 1));
  const sum = (/** @type {"points" | "outOf"} */ part) => slides.reduce((total, slide) => total + slide[part], 0);
  const [isSeen, isDone] = [slides.some((slide) => slide.isSeen), slides.every((slide) => slide.isDone)];
  return { points: sum("points"), outOf: sum("outOf"), isSeen, isDone, slides };
}
