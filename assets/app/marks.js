// What a learner has seen and answered. Only the first answer to a question counts.

import { course, isOnPath } from "./course.js";
import { plainText } from "./dom.js";
import { slideKey, workOn } from "./lecture.js";
import { blankSheet, record } from "./storage.js";

/** @import { Address, Answer, LearnerRecord, Lecture, Position, Question, Scene, Sheet } from "./types.js" */
/** @typedef {{ read: () => Sheet, change: (edit: (sheet: Sheet) => unknown) => unknown }} SheetStore */

/** A lecturer asks the same questions of every class, so these are forgotten with the page. */
const temporary = new Map();

/** @type {(name: string) => SheetStore} */
function temporarySheet(name) {
  if (!temporary.has(name)) temporary.set(name, blankSheet());
  return { read: () => temporary.get(name), change: (edit) => edit(temporary.get(name)) };
}

/** @type {(within: (content: LearnerRecord) => Sheet | undefined) => SheetStore} */
const storedSheet = (within) => ({
  read: () => within(record.read()) ?? blankSheet(),
  change: (edit) => record.change((content) => edit(within(content) ?? blankSheet())),
});

/** The marks of a lecture, or with none, of the course. @type {(lecture: Lecture | undefined, isPresent: boolean) => SheetStore} */
export function sheetOf(lecture, isPresent) {
  if (lecture?.homework) return storedSheet((content) => workOn(lecture, content));
  const isKept = !isPresent && (!lecture || lecture.offline);
  return isKept ? storedSheet((content) => content.course) : temporarySheet(lecture?.packed ?? "");
}

/**
 * How a step or a slide stands: "", "seen", or the mark for its question.
 * @type {(sheet: Sheet, key: string) => string}
 */
export const standing = ({ seen, answers }, key) => answers[key]?.mark ?? (seen.includes(key) ? "seen" : "");

/** @param {Answer | undefined} entry */
export const isOpen = (entry) => !entry || entry.mark === "open";

/** The marks for one step, or for the slide that shows it. */
export class Marks {
  /**
   * @param {string} step
   * @param {Position | null} position
   * @param {boolean} isPresent
   */
  constructor(step, position, isPresent) {
    this.key = position ? slideKey(position.lecture, position.number) : step;
    this.isHomework = Boolean(position?.lecture.homework);
    this.isTitlePage = position?.number === 0;
    this.ending = position?.slide?.questions ? course.endings[position.slide.questions] : null;
    this.unrecorded = temporarySheet(position?.lecture.packed ?? "");
    this.sheet = sheetOf(position?.lecture, isPresent);
  }

  /** With a number, the answer to that closing question. @param {number} [number] */
  answer(number) {
    const key = number ? `${this.key}.${number}` : this.key;
    return [this.sheet, this.unrecorded].map((sheet) => sheet.read().answers[key]).find((entry) => !isOpen(entry));
  }

  /**
   * A guess about other settings than the step's own goes on no record, but homework takes every guess.
   * @type {(scene: Scene, choice: string) => void}
   */
  guess({ guess, onPreset }, choice) {
    if (!guess) return;
    const words = Object.fromEntries(guess.options)[choice] ?? "";
    const answer = { question: guess.question, choice, words, mark: choice ? "pending" : "skipped" };
    write(onPreset || this.isHomework ? this.sheet : this.unrecorded, this.key, answer);
    this.visit();
  }

  /** Mark a guess that is waiting, by the experiment that it was about. @param {Scene} scene */
  settle({ guess }) {
    const answer = this.sheet.read().answers[this.key];
    if (!guess || answer?.mark !== "pending") return;
    const verdict = guess.outcome === answer.choice ? "right" : "wrong";
    this.sheet.change(({ answers }) => Object.assign(answers[this.key], { mark: guess.outcome ? verdict : "unclear" }));
  }

  /** The latest goes last, which is how the course knows where its reader was. */
  visit() {
    const { key, sheet } = this;
    const { seen } = sheet.read();
    const latestLast = [...seen.filter((each) => each !== key), key];
    if (seen.at(-1) !== key) sheet.change((content) => Object.assign(content, { seen: latestLast }));
  }

  /** @type {(number: number, question: Question, choice: number) => void} */
  check(number, { text, answers, right }, choice) {
    const mark = choice === right ? "right" : "wrong";
    write(this.sheet, `${this.key}.${number}`, {
      question: text,
      choice: String(choice),
      words: answers[choice][0],
      mark,
    });
  }

  /** Note a finished scene: that it was seen, what it asks, and what it settles. @param {Scene} scene */
  see(scene) {
    if (this.isTitlePage) return;
    const { question, guess, solved, onPreset, pictures } = scene;
    const { key, sheet, ending } = this;
    const { answers } = sheet.read();
    /** @type {(at: string, text: string) => unknown} */
    const meet = (at, text) => answers[at] || write(sheet, at, { question: text, choice: "", words: "", mark: "open" });
    if (guess || solved !== null) meet(key, guess?.question ?? question);
    const closing = ending ?? pictures.find((picture) => picture.kind === "quiz");
    for (const [i, { text }] of closing?.questions.entries() ?? []) meet(`${key}.${i + 1}`, text);
    if (solved) write(sheet, key, { question, choice: "", words: "", mark: "right" });
    if (onPreset) this.settle(scene);
    // Last, since a slide that is seen and has asked nothing earns its point.
    this.visit();
  }
}

/** The step that a side trip was taken from, or else the last that was seen on the path. @param {Address} address */
export function leftPathAt({ frame }) {
  const { seen } = sheetOf(undefined, frame.present === "true").read();
  return [...seen, frame.from].findLast(isOnPath);
}

/** @type {(sheet: SheetStore, key: string, answer: Answer) => void} */
function write(sheet, key, answer) {
  if (!isOpen(sheet.read().answers[key])) return;
  const plain = { ...answer, question: plainText(answer.question), words: plainText(answer.words) };
  sheet.change(({ answers }) => Object.assign(answers, { [key]: plain }));
}
