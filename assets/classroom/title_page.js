// Where a lecture's link opens, and where it ends. For homework: the student's name, their marks and the hand-in.

import { button, counted, element, fill, primary } from "../app/dom.js";
import { fillScreen, link } from "../app/header.js";
import { isSameWork, seedOf, slideAddress, workOn } from "../app/lecture.js";
import { standing } from "../app/marks.js";
import { blankSheet, record } from "../app/storage.js";
import { replaceDraft } from "./editor.js";
import { blockedNotice, fileName, markSign, saveJson } from "./parts.js";

/** @import { Child } from "../app/dom.js" */
/** @import { Shell } from "../app/shell.js" */
/** @import { Changes, Lecture, Work } from "../app/types.js" */

/** The marks of a slide and of its closing questions. @type {(work: Work, number: number) => string[]} */
const marksOf = (work, number) =>
  [number, ...Object.keys(work.answers).filter((key) => key.startsWith(`${number}.`))].map((key) =>
    standing(work, key),
  );

/** @type {(shell: Shell, lecture: Lecture, number: number, more?: Changes) => unknown} */
const goTo = (shell, lecture, number, more) => shell.navigate(slideAddress(shell.state.address, lecture, number, more));

/** @type {(shell: Shell, lecture: Lecture, work?: Work) => HTMLElement} */
function contents(shell, lecture, work) {
  const rows = lecture.slides.map(({ title }, i) => {
    const signs = work && marksOf(work, i + 1).map(markSign);
    return element(
      "li",
      link(shell, slideAddress(shell.state.address, lecture, i + 1), ".entry", title || "Untitled", signs),
    );
  });
  return element("ol.contents", rows);
}

/** @type {(shell: Shell, lecture: Lecture) => Child} */
function forLecture(shell, lecture) {
  const { title, slides } = lecture;
  const give = () => {
    fillScreen();
    goTo(shell, lecture, 1, { present: true });
  };
  const copy = () =>
    replaceDraft({ title, slides }, () => shell.navigate(shell.opening("teach/my_lecture", { present: null })));
  const start = primary("Start", () => goTo(shell, lecture, 1));
  return [
    element("p", `${counted(slides.length, "slide")}. The arrow keys, or a clicker, go from one to the next.`),
    element(".options", start, button("Give it full screen", give), button("Copy and change it", copy)),
    contents(shell, lecture),
  ];
}

/** @type {(shell: Shell, lecture: Lecture, redraw: () => void) => Child} */
function nameForm(shell, lecture, redraw) {
  const input = element("input.field", { required: true, maxLength: 80, pattern: ".*\\S.*", autocomplete: "off" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const fresh = { lecture: lecture.packed, title: lecture.title, name: input.value.trim(), ...blankSheet() };
    record.change((content) => {
      const work = content.homework.find((each) => isSameWork(each, fresh)) ?? fresh;
      content.homework = [...content.homework.filter((each) => each !== work), work];
    });
    if (workOn(lecture)?.seen.length) redraw();
    else goTo(shell, lecture, 1);
  };
  return [
    element(
      "p",
      `${counted(lecture.slides.length, "slide")}. Each answer is marked as you give it, and only your first counts. At the end you download one small file to hand in.`,
    ),
    element(
      "form.options",
      { onsubmit },
      element("label.named", "Your name or student number", input),
      element("button.button.primary", "Start"),
    ),
    element(
      "p.small",
      "It decides your seed, so your data differ from your neighbour's. Type it as your teacher asked.",
    ),
  ];
}

/** @type {(shell: Shell, lecture: Lecture, work: Work, changeName: () => void) => Child} */
function forStudent(shell, lecture, work, changeName) {
  const marks = Object.values(work.answers).map(({ mark }) => mark);
  const answered = marks.filter((mark) => ["right", "wrong"].includes(mark)).length;
  const isUnfinished = (/** @type {number} */ number) =>
    marksOf(work, number).some((mark) => ["", "open", "pending"].includes(mark));
  const unfinished = lecture.slides.map((_, i) => i + 1).filter(isUnfinished);
  // A challenge that was tried holds nobody up: one of them is impossible.
  const left = unfinished.filter(
    (number) => !(work.answers[number] && lecture.slides[number - 1].link.startsWith("challenges")),
  );
  const ending = unfinished.length ? `${counted(unfinished.length, "challenge")} unsolved.` : "You have finished.";
  const score = `${marks.filter((mark) => mark === "right").length} right of ${answered} answered. `;
  const handIn = () =>
    saveJson(fileName("hand-in", work.name, lecture.title), {
      ...record.read(),
      course: blankSheet(),
      homework: [workOn(lecture)],
    });
  return [
    element(
      "p",
      element("strong", work.name),
      `, on seed ${seedOf(work.name)}. `,
      element("button.link", { onclick: changeName }, "Not you?"),
    ),
    element("p.score", score, left.length ? `${counted(left.length, "slide")} still to finish.` : ending),
    element(
      ".options",
      left.length > 0 && primary("Go on", () => goTo(shell, lecture, left[0])),
      (left.length ? button : primary)("Download the hand-in", handIn),
    ),
    contents(shell, lecture, work),
    element(
      "p.small",
      "Nothing is sent to your teacher: give them the file. A browser may clear its storage, so download it before you stop. ",
      element("a", { href: "step:course/progress" }, "Your progress"),
      " can import it again.",
    ),
  ];
}

/** @type {(node: HTMLElement, lecture: Lecture, shell: Shell, isNaming?: boolean) => void} */
export default function draw(node, lecture, shell, isNaming = false) {
  const work = !isNaming && workOn(lecture);
  const redraw = (/** @type {boolean} */ naming) => () => draw(node, lecture, shell, naming);
  const forHomework = () =>
    work ? forStudent(shell, lecture, work, redraw(true)) : nameForm(shell, lecture, redraw(false));
  const page = element(
    ".classroom.title-page",
    element("p.kicker", lecture.homework ? "Homework" : "Lecture"),
    element("h2.question", lecture.title),
    lecture.homework && blockedNotice(record, "Download your hand-in before you leave."),
    lecture.homework ? forHomework() : forLecture(shell, lecture),
  );
  fill(node, page);
}
