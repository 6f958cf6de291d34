// Where a lecture opens, and where it ends: its slides, the points so far, and for homework the name and the hand-in.

import { button, counted, element, fill, primary } from "../app/dom.js";
import { fillScreen, link } from "../app/header.js";
import { isSameWork, ownSeed, slideAddress, slideKey, workOn } from "../app/lecture.js";
import { sheetOf } from "../app/marks.js";
import { RULE, tally } from "../app/points.js";
import { blankSheet, record } from "../app/storage.js";
import { blockedNotice, confirmFirst, exportRecord, fileName, markSign, saveJson } from "./parts.js";

/** @import { Child } from "../app/dom.js" */
/** @import { Tally } from "../app/points.js" */
/** @import { Shell } from "../app/shell.js" */
/** @import { Changes, Lecture, Work } from "../app/types.js" */

/** @type {(shell: Shell, lecture: Lecture, number: number, more?: Changes) => unknown} */
const goTo = (shell, lecture, number, more) => shell.navigate(slideAddress(shell.state.address, lecture, number, more));

/** @type {(shell: Shell, lecture: Lecture, tallies?: Tally[]) => HTMLElement} */
function contents(shell, lecture, tallies) {
  const rows = lecture.slides.map(({ title }, i) => {
    const each = tallies?.[i];
    const standing = each && [
      element("span.points", each.outOf > 0 && `${each.points} of ${each.outOf}`),
      markSign(each.isDone ? "done" : "unfinished"),
    ];
    const address = slideAddress(shell.state.address, lecture, i + 1);
    return element("li", link(shell, address, ".entry", title || "Untitled", standing));
  });
  return element("ol.contents", rows);
}

/**
 * The points, the way on, and the slides. `actions` is told whether all of them are done.
 * @type {(shell: Shell, lecture: Lecture, actions?: (isDone: boolean) => Child) => Child}
 */
function progress(shell, lecture, actions) {
  const { points, outOf, isSeen, isDone, slides } = tally(lecture, sheetOf(lecture, false).read());
  const left = slides.flatMap((slide, i) => (slide.isDone ? [] : [i + 1]));
  return [
    element(
      "p.score",
      outOf > 0 && element("strong", `${points} of ${counted(outOf, "point")}. `),
      isDone ? "You have finished." : `${counted(left.length, "slide")} still to finish.`,
    ),
    outOf > 0 && element("p", RULE),
    element(
      ".options",
      !isDone && primary(isSeen ? "Go on" : "Start", () => goTo(shell, lecture, left[0])),
      actions?.(isDone),
    ),
    contents(shell, lecture, slides),
  ];
}

/** The editor is loaded only now, since an offline file has none. @type {(shell: Shell, lecture: Lecture) => Promise<void>} */
async function copyToEditor(shell, { title, slides, homework }) {
  const { replaceDraft } = await import("./editor.js");
  replaceDraft({ title, slides, homework }, () => shell.navigate(shell.opening("teach/my_lecture", { present: null })));
}

/** @type {(shell: Shell, lecture: Lecture) => HTMLElement} */
const giveButton = (shell, lecture) =>
  button("Give it full screen", () => {
    fillScreen();
    goTo(shell, lecture, 1, { present: true });
  });

/** @type {(shell: Shell, lecture: Lecture) => Child} */
function forLecture(shell, lecture) {
  const start = primary("Start", () => goTo(shell, lecture, 1));
  const copy = button("Copy and change it", () => copyToEditor(shell, lecture));
  return [
    element("p", `${counted(lecture.slides.length, "slide")}. The arrow keys, or a clicker, go from one to the next.`),
    element(".options", start, giveButton(shell, lecture), copy),
    contents(shell, lecture),
  ];
}

/** @type {(shell: Shell, lecture: Lecture, redraw: () => void) => Child} */
function forOfflineLecture(shell, lecture, redraw) {
  const keys = lecture.slides.map((_, i) => slideKey(lecture, i + 1));
  const erase = () => {
    sheetOf(lecture, false).change((sheet) => {
      sheet.seen = sheet.seen.filter((key) => !keys.includes(key));
      for (const key of Object.keys(sheet.answers)) if (keys.includes(key.split(".")[0])) delete sheet.answers[key];
    });
    redraw();
  };
  const confirm = () => confirmFirst("Start again?", "Your answers to these slides will be lost.", "Erase them", erase);
  return [
    blockedNotice(record, "Export your record before you leave."),
    progress(shell, lecture, () => [
      giveButton(shell, lecture),
      button("Export your record", exportRecord),
      button("Start again", confirm),
    ]),
    element(
      "p.small",
      "Your answers are kept in this browser alone, and not while Present is on. In the app, Your progress can import the record.",
    ),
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
  const { outOf } = tally(lecture, blankSheet());
  const size = `${counted(lecture.slides.length, "slide")}, for ${counted(outOf, "point")}.`;
  return [
    element("p", `${size} ${RULE} At the end you download one small file to hand in.`),
    element(
      "form.options",
      { onsubmit },
      element("label.named", "Your name or student number", input),
      element("button.button.primary", "Start"),
    ),
    element(
      "p.small",
      !lecture.offline && "It decides your seed, so your data differ from your neighbour's. ",
      "Type it as your teacher asked.",
    ),
  ];
}

/** @type {(shell: Shell, lecture: Lecture, work: Work, changeName: () => void) => Child} */
function forStudent(shell, lecture, work, changeName) {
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
      lecture.offline ? ". " : `, on seed ${ownSeed(lecture)}. `,
      element("button.link", { onclick: changeName }, "Not you?"),
    ),
    progress(shell, lecture, (isDone) => (isDone ? primary : button)("Download the hand-in", handIn)),
    element(
      "p.small",
      "Nothing is sent to your teacher: give them the file. A browser may clear its storage, so download it before you stop. ",
      !lecture.offline && [element("a", { href: "step:course/progress" }, "Your progress"), " can import it again."],
    ),
  ];
}

/** @type {(shell: Shell, lecture: Lecture, isNaming: boolean, redraw: (isNaming?: boolean) => void) => Child} */
function forHomework(shell, lecture, isNaming, redraw) {
  if (lecture.isReported) {
    const saved = "Your course site is sent your score after each answer. You can stop at any time, and go on later.";
    return [element("p", saved), progress(shell, lecture)];
  }
  const work = !isNaming && workOn(lecture);
  const copy = element("button.link", { onclick: () => copyToEditor(shell, lecture) }, "Copy and change it");
  return [
    blockedNotice(record, "Download your hand-in before you leave."),
    work ? forStudent(shell, lecture, work, () => redraw(true)) : nameForm(shell, lecture, redraw),
    !lecture.offline && element("p.small", "Did you set this homework? ", copy),
  ];
}

/** @type {(node: HTMLElement, lecture: Lecture, shell: Shell, isNaming?: boolean) => void} */
export default function draw(node, lecture, shell, isNaming = false) {
  const redraw = (naming = false) => draw(node, lecture, shell, naming);
  const forReader = () => (lecture.offline ? forOfflineLecture(shell, lecture, redraw) : forLecture(shell, lecture));
  const page = element(
    ".classroom.title-page",
    element("p.kicker", lecture.homework ? "Homework" : "Lecture"),
    element("h2.question", lecture.title),
    lecture.homework ? forHomework(shell, lecture, isNaming, redraw) : forReader(),
  );
  fill(node, page);
}
