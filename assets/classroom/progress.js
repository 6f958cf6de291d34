// /course: the path, what is done, where to go on, and the record as a file.

import { addressOf } from "../app/address.js";
import { coreSteps, course, lessons } from "../app/course.js";
import { button, element, filePicker, fill, html } from "../app/dom.js";
import { link, stepLink } from "../app/header.js";
import { request } from "../app/http.js";
import { isSameWork } from "../app/lecture.js";
import { isOpen, standing } from "../app/marks.js";
import { record } from "../app/storage.js";
import { blockedNotice, confirmFirst, MOST_BYTES, markSign, saveJson } from "./parts.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { LearnerRecord, Sheet } from "../app/types.js" */

/** @type {(sheet: Sheet, keys: string[]) => string[]} */
const marksOf = (sheet, keys) => keys.map((key) => standing(sheet, key));
/** @type {(marks: string[], ...wanted: string[]) => number} */
const count = (marks, ...wanted) => marks.filter((mark) => wanted.includes(mark)).length;
/** @param {string} page */
const lastStep = (page) => coreSteps(page).at(-1) ?? "";
/** @param {string} page */
const checkKeys = (page) => course.pages[page].questions.map((_, i) => `${lastStep(page)}.${i + 1}`);
const challenges = () => course.pages.challenges.steps.map((step) => step.name);
/** @type {(shell: Shell, sheet: Sheet, names: string[]) => HTMLElement[]} */
const stepRows = (shell, sheet, names) =>
  names.map((name) => stepLink(shell, name, ".entry", markSign(standing(sheet, name)), course.steps[name].title));

/** @type {(shell: Shell, sheet: Sheet) => HTMLElement} */
function summary(shell, sheet) {
  const [steps, checks] = [marksOf(sheet, course.path), marksOf(sheet, lessons().flatMap(checkKeys))];
  const next = course.path.find((_, i) => ["", "open"].includes(steps[i]));
  /** @type {(part: number, whole: number, words: string) => HTMLElement | false} */
  const figure = (part, whole, words) => whole > 0 && element("p", element("strong", `${part} of ${whole}`), words);
  const onward = next
    ? `${steps.some(Boolean) ? "Go on" : "Start"}: ${course.steps[next].title}`
    : "Try the challenges";
  return element(
    ".figures",
    figure(steps.length - count(steps, "", "open"), steps.length, "steps done"),
    figure(count(steps, "right"), count(steps, "right", "wrong"), "first guesses right"),
    figure(count(checks, "right"), count(checks, "right", "wrong"), "closing questions right"),
    figure(count(marksOf(sheet, challenges()), "right"), challenges().length, "challenges solved"),
    stepLink(shell, next ?? challenges()[0], ".button.primary.next", onward),
  );
}

/** @type {(shell: Shell, sheet: Sheet, page: string, number: number) => HTMLElement} */
function lessonCard(shell, sheet, page, number) {
  const { title, steps } = course.pages[page];
  const deeper = steps.filter((step) => !step.core).map((step) => standing(sheet, step.name));
  return element(
    ".card",
    element("strong", element("span.number", number), title),
    stepRows(shell, sheet, coreSteps(page)),
    stepLink(shell, lastStep(page), ".entry", marksOf(sheet, checkKeys(page)).map(markSign), "Check yourself"),
    deeper.some(Boolean) &&
      element("p.small", `Deeper steps seen: ${deeper.filter(Boolean).length} of ${deeper.length}`),
  );
}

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
  const cards = lessons().map((each, i) => lessonCard(shell, sheet, each, i + 1));
  const page = element(
    ".classroom",
    blockedNotice(record, "Export your record before you leave."),
    summary(shell, sheet),
    pieces.length > 0 && [element("h3", "Homework"), pieces, element("h3", "The course")],
    element(".cards.lessons", cards),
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
      button("Export", () => saveJson("forest-lab-record", record.read())),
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
