// Questions with a reason for every answer: a step of their own, or the ending of a stored slide.

import { announce } from "./announce.js";
import { element, fill, html, plainText, whenChanged } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Marks } from "./marks.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Ending, Question, Quiz } from "./types.js" */

/** @type {(asked: Question, number: number, marks: Marks) => HTMLElement} */
function question(asked, number, marks) {
  const { text, answers, right } = asked;
  const reason = element("p.reason");
  const buttons = answers.map(([words, why], i) => {
    const button = html("button.button", words);
    button.addEventListener("click", ({ isTrusted }) => {
      marks.check(number, asked, i);
      button.dataset.mark = reason.dataset.mark = i === right ? "right" : "wrong";
      reason.innerHTML = `<strong>${i === right ? "Right." : "Not quite."}</strong> ${why}`;
      if (isTrusted) announce(reason.textContent);
    });
    return button;
  });
  const first = marks.answer(number);
  // A later release may ask another question in this place. A course site keeps the choice without its question.
  if (first && ["", plainText(text)].includes(first.question)) buttons[Number(first.choice)]?.click();
  return element(
    ".quiz",
    html("p", text),
    element(".options", { role: "group", ariaLabel: plainText(text) }, buttons),
    reason,
  );
}

/** @type {(marks: Marks, questions: Question[]) => Child} */
const quiz = (marks, questions) => questions.map((asked, i) => question(asked, i + 1, marks));

/** @type {(marks: Marks, ending: Ending) => Child} */
export const slideEnding = (marks, { takeaway, questions }) => [
  html("p.takeaway", `<strong>Takeaway.</strong> ${takeaway}`),
  element("h3", "Check yourself"),
  quiz(marks, questions),
];

export class QuizView {
  node = element(".questions");

  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
  }

  /** Present, or another slide of the same step, has marks of its own. @param {Quiz} picture */
  draw({ questions }) {
    const marks = this.shell.view.shown()?.marks;
    const context = [questions, marks?.key, this.shell.state.address.frame];
    if (marks) whenChanged(this.node, context, () => fill(this.node, quiz(marks, questions)));
  }
}
