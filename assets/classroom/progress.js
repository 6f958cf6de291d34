// /course: the path, what is done, where to go on, and the record as a file.

import { addressOf } from "../app/address.js";
import { course, isCheck, isSideTrip, numberedSteps, resumeWords } from "../app/course.js";
import { button, element, filePicker, fill, html } from "../app/dom.js";
import { link, stepLink } from "../app/header.js";
import { request } from "../app/http.js";
import { isSameWork } from "../app/lecture.js";
import { isOpen, leftPathAt, standing } from "../app/marks.js";
import { record } from "../app/storage.js";
import { blockedNotice, confirmFirst, exportRecord, MOST_BYTES, markSign } from "./parts.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { LearnerRecord, Part, Sheet } from "../app/types.js" */

/** @type {(sheet: Sheet, keys: string[]) => string[]} */
const marksOf = (sheet, keys) => keys.map((key) => standing(sheet, key));
/** @type {(marks: string[], ...wanted: string[]) => number} */
const count = (marks, ...wanted) => marks.filter((mark) => wanted.includes(mark)).length;
const challenges = () => course.pages.challenges.steps.map((step) => step.name);
/** The keys of the closing questions that were met. @type {(sheet: Sheet, step?: string) => string[]} */
const closingKeys = ({ answers }, step = "") =>
  Object.keys(answers).filter((key) => key.startsWith(step) && /\.\d$/.test(key));

/** @type {(shell: Shell, sheet: Sheet, names: string[]) => HTMLElement[]} */
const stepRows = (shell, sheet, names) =>
  names.map((name) => {
    const closing = isCheck(name) ? closingKeys(sheet, name) : [];
    const signs = marksOf(sheet, closing.length ? closing : [name]).map(markSign);
    return stepLink(shell, name, ".entry", signs, course.steps[name].title);
  });

/** @type {(shell: Shell, sheet: Sheet) => HTMLElement} */
function summary(shell, sheet) {
  const sideTrips = Object.keys(course.steps).filter(isSideTrip);
  const [steps, guesses] = [marksOf(sheet, numberedSteps()), marksOf(sheet, [...course.path, ...sideTrips])];
  const checks = marksOf(sheet, closingKeys(sheet));
  const leftAt = leftPathAt(shell.state.address);
  /** @type {(part: number, whole: number, words: string) => HTMLElement | false} */
  const figure = (part, whole, words) => whole > 0 && element("p", element("strong", `${part} of ${whole}`), words);
  return element(
    ".figures",
    figure(steps.length - count(steps, "", "open"), steps.length, "steps done"),
    figure(count(guesses, "right"), count(guesses, "right", "wrong"), "first guesses right"),
    figure(count(checks, "right"), count(checks, "right", "wrong"), "closing questions right"),
    figure(marksOf(sheet, sideTrips).filter(Boolean).length, sideTrips.length, "side trips seen"),
    figure(count(marksOf(sheet, challenges()), "right"), challenges().length, "challenges solved"),
    stepLink(shell, leftAt ?? course.path[0], ".button.primary.next", resumeWords(leftAt)),
  );
}

/** @type {(shell: Shell, sheet: Sheet, part: Part, number: number) => HTMLElement} */
const partCard = (shell, sheet, { title, steps }, number) =>
  element(".card", element("strong", element("span.number", number), title), stepRows(shell, sheet, steps));

/** Where both have an answer, this browser's stands. @type {(ours: Sheet, theirs: Sheet) => void} */
function merge(ours, theirs) {
  ours.seen = [...new Set([...ours.seen, ...theirs.seen])];
  for (const [key, answer] of Object.entries(theirs.answers)) if (isOpen(ours.answers[key])) ours.answers[key] = answer;
}

/** @param {File} file */
async function takeRecord(file) {
  /** @type {LearnerRecord} */
  const theirs = (await request("record", { method: "PUT", body: file.slice(0, MOST_BYTES) })).json;
  record.change((ours) => {
    merge(ours.course, theirs.course);
    for (const work of theirs.homework) {
      const same = ours.homework.find((each) => isSameWork(each, work));
      if (same) merge(same, work);
      else ours.homework.push(work);
    }
  });
}

/** @type {(node: HTMLElement, data: null, shell: Shell, status?: string) => void} */
export default function draw(node, data, shell, status = "") {
  const { course: sheet, homework } = record.read();
  const erase = () => {
    record.replace({});
    draw(node, data, shell, "The record is erased.");
  };
  const pieces = homework.map(({ lecture, title, name }) =>
    link(shell, addressOf("course", { lecture }), "", `${title} (${name})`),
  );
  const cards = course.parts.map((each, i) => partCard(shell, sheet, each, i + 1));
  const page = element(
    ".classroom",
    blockedNotice(record, "Export your record before you leave."),
    summary(shell, sheet),
    pieces.length > 0 && [element("h3", "Homework"), pieces, element("h3", "The course")],
    element(".cards.parts", cards),
    element("h3", "Challenges"),
    html("p.small", course.pages.challenges.summary),
    element(".options.challenges", stepRows(shell, sheet, challenges())),
    element("h3", "Your record"),
    element(
      "p",
      "It is kept in this browser alone, and a browser may clear its storage. Export it to keep it safe, or to carry on elsewhere.",
    ),
    element(
      ".options",
      button("Export", exportRecord),
      filePicker("Import", (file) =>
        takeRecord(file).then(() => draw(node, data, shell, `Added “${file.name}” to your record.`)),
      ),
      button("Erase", () =>
        confirmFirst(
          "Erase your record?",
          "Your steps, guesses, challenges and homework will be lost.",
          "Erase it",
          erase,
        ),
      ),
      element("span", { role: "status" }, status),
    ),
  );
  fill(node, page);
}
