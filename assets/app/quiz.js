// A lesson's takeaway, and the questions that close it.

import { course } from "./course.js";
import { element, html, plainText } from "./dom.js";

/** @import { Marks } from "./marks.js" */
/** @import { Question } from "./types.js" */

/** @type {(asked: Question, number: number, marks: Marks) => HTMLElement} */
function question(asked, number, marks) {
  const { text, answers, right } = asked;
  const reason = element("p.reason", { ariaLive: "polite" });
  const buttons = answers.map(([words, why], i) => {
    const button = html("button.button", words);
    button.addEventListener("click", () => {
      marks.check(number, asked, i);
      button.dataset.mark = reason.dataset.mark = i === right ? "right" : "wrong";
      reason.innerHTML = `<strong>${i === right ? "Right." : "Not quite."}</strong> ${why}`;
    });
    return button;
  });
  const first = marks.answer(number);
  // A later release may ask another question in this place.
  if (first?.question === plainText(text)) buttons[Number(first.choice)]?.click();
  return element(".quiz", html("p", text), element(".options", buttons), reason);
}

/** @param {Marks} marks */
export function checkYourself(marks) {
  const { takeaway, questions } = course.pages[marks.lesson];
  return [
    html("p.takeaway", `<strong>Takeaway.</strong> ${takeaway}`),
    element("h3", "Check yourself"),
    questions.map((asked, i) => question(asked, i + 1, marks)),
  ];
}
