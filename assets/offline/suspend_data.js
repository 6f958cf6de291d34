// A student's sheet as SCORM's suspend_data, which holds 4,096 characters. docs/formats.md describes it.

import { hashOf } from "../app/lecture.js";
import { blankSheet } from "../app/storage.js";

/** @import { LectureFile, Sheet } from "../app/types.js" */

const VERSION = 1;
const MARKS = ["open", "skipped", "pending", "right", "wrong", "unclear"];

/** Answers go by their slide's number, so they outlast a change of wording and no other. @param {LectureFile} lecture */
const heading = ({ slides }) => `${VERSION}-${hashOf(slides.map(({ link, questions }) => link + questions).join())}`;

/** The words of a question and of its answer are left out. @type {(lecture: LectureFile, sheet: Sheet) => string} */
export function serialize(lecture, { seen, answers }) {
  const marks = Object.entries(answers).map(([key, { mark, choice }]) => [key, mark[0], choice].join(":"));
  return [heading(lecture), seen.join(), ...marks].join(";");
}

/** @type {(lecture: LectureFile, text: string) => Sheet} */
export function parse(lecture, text) {
  const [first, seen = "", ...marks] = text.split(";");
  if (first !== heading(lecture)) return blankSheet();
  const answers = marks.map((each) => {
    const [key, initial, choice = ""] = each.split(":");
    return [key, { question: "", words: "", choice, mark: MARKS.find((mark) => mark[0] === initial) ?? "open" }];
  });
  return { seen: seen.split(",").filter(Boolean), answers: Object.fromEntries(answers) };
}
