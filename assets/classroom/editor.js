// The teacher's own lecture: reorder, retitle, add a note, and then give it, link to it or save it.

import { addressOf, changed, parse, serialize } from "../app/address.js";
import { course } from "../app/course.js";
import {
  button,
  counted,
  element,
  explained,
  filePicker,
  fill,
  openDialog,
  part,
  primary,
  saveFile,
  slowButton,
  toggle,
} from "../app/dom.js";
import { fillScreen, link } from "../app/header.js";
import { publicUrl } from "../app/host.js";
import { slideAddress } from "../app/lecture.js";
import { fromFile, LONGEST, openDraft, pack, toJson, withoutCues } from "../app/lecture_file.js";
import { RULE } from "../app/points.js";
import { addSlide, copyBox, loopbackWarning } from "../app/share.js";
import { offlineButton, scormButton } from "../teach/offline.js";
import { blockedNotice, confirmFirst, fileName } from "./parts.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { LectureFile, Slide } from "../app/types.js" */
/** @typedef {(focus?: string) => void} Redraw */

/** Many web servers refuse a longer address. */
const SAFE_LINK = 8000;
const UNDO = "Undo the removal";

const draft = await openDraft();
const draftName = () => fileName("forest-lab", draft.read().title);
/** The slides that were removed and their places, the latest last. @type {{ slide: Slide, at: number }[]} */
const removed = [];

/** @type {(lecture: Partial<LectureFile>, then: () => unknown) => void} */
export function replaceDraft(lecture, then) {
  const replace = () => {
    draft.replace(lecture);
    removed.length = 0;
    then();
  };
  const { title, slides } = draft.read();
  const loss = `“${title}” and its ${counted(slides.length, "slide")} will be lost, unless you have saved its file or link.`;
  if (slides.length) confirmFirst("Replace your lecture?", loss, "Replace it", replace);
  else replace();
}

/** @param {Shell} shell */
async function give(shell) {
  const lecture = { ...draft.read(), packed: await pack(draft.read()) };
  const { homework } = lecture;
  shell.navigate(slideAddress(shell.state.address, lecture, homework ? 0 : 1, { present: homework ? null : true }));
  if (!homework && navigator.userActivation.isActive) fillScreen();
}

async function showLink() {
  const url = publicUrl(addressOf("course", { lecture: await pack(draft.read()) }));
  const warning = `This link has ${url.length} characters, and some hosts refuse more than ${SAFE_LINK}. Try it before you send it.`;
  openDialog(
    `The link to your ${draft.read().homework ? "homework" : "lecture"}`,
    copyBox("The link", url),
    element("p.small", "All of it is in the link, your notes included. After any change, send a new one."),
    url.length > SAFE_LINK && element("p.notice", warning),
    loopbackWarning(),
  );
}

const saveLecture = async () => saveFile(`${draftName()}.json`, new Blob([toJson(draft.read())]));

/** @type {(shell: Shell, lecture: LectureFile, i: number, redraw: Redraw) => HTMLElement} */
function slideRow(shell, { slides, homework }, i, redraw) {
  const set = (/** @type {Partial<Slide>} */ changes) =>
    draft.change((lecture) => Object.assign(lecture.slides[i], changes));
  /** @type {(selector: string, key: "title" | "note", placeholder: string) => HTMLElement} */
  const box = (selector, key, placeholder) => {
    const facts = { value: slides[i][key], placeholder, ariaLabel: `Slide ${i + 1}'s ${key}`, maxLength: LONGEST[key] };
    return element(selector, { ...facts, oninput: ({ target }) => set({ [key]: target.value }) });
  };
  /**
   * The focus follows the slide, so that one key can carry it a long way.
   * @type {(sign: string, words: string, to: number) => HTMLElement}
   */
  const mover = (sign, words, to) => {
    const onclick = () => {
      draft.change((lecture) => lecture.slides.splice(to, 0, ...lecture.slides.splice(i, 1)));
      redraw(`Move slide ${to + 1} ${words}`);
    };
    return element(
      "button.button",
      { ariaLabel: `Move slide ${i + 1} ${words}`, ariaDisabled: slides[to] ? null : "true", onclick },
      sign,
    );
  };
  const remove = () => {
    draft.change((lecture) => removed.push({ slide: lecture.slides.splice(i, 1)[0], at: i }));
    redraw(UNDO);
  };
  const [address, { note }] = [parse(slides[i].link), slides[i]];
  const cover = (/** @type {boolean} */ on) => set({ link: serialize(changed(address, { covered: on || null })) });
  return element(
    "li",
    element("span.number", i + 1),
    element(
      ".words",
      box("input.field", "title", "Title"),
      box("textarea.field", "note", homework ? "What the student should do" : "A note"),
      homework && withoutCues(note) !== note && element("p.small", "Students are not given these cues."),
    ),
    element(
      ".about",
      link(shell, changed(address, { covered: null }), "", `Open: ${course.pages[address.page].title}`),
      !homework && toggle("Ask for any guess first", address.frame.covered === "true", cover),
    ),
    element(
      ".options",
      mover("↑", "up", i - 1),
      mover("↓", "down", i + 1),
      element("button.button", { ariaLabel: `Remove slide ${i + 1}`, onclick: remove }, "×"),
    ),
  );
}

/** The slides, and in the place of the last that was removed, a way to bring it back. @type {(shell: Shell, redraw: Redraw) => HTMLElement} */
function slideRows(shell, redraw) {
  const [lecture, last] = [draft.read(), removed.at(-1)];
  const rows = lecture.slides.map((_, i) => slideRow(shell, lecture, i, redraw));
  if (last) {
    const onclick = () => {
      draft.change(({ slides }) => slides.splice(last.at, 0, last.slide));
      removed.pop();
      redraw(`Remove slide ${Math.min(last.at, lecture.slides.length) + 1}`);
    };
    const undo = element("button.button", { ariaLabel: UNDO, onclick }, "Undo");
    rows.splice(last.at, 0, element("li.removed", undo, `“${last.slide.title}” was removed.`));
  }
  const list = element("ol.slides", rows);
  // A button moves the rows, so the second half of a double click would land on another slide's.
  list.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
  return list;
}

/** @type {(shell: Shell, redraw: Redraw) => HTMLElement} */
function stepMenu(shell, redraw) {
  const pages = [...course.menus.Learn, ...course.menus.Explore].filter(
    (page) => !["course", "questions", "your_data"].includes(page),
  );
  const groups = pages.map((page) => {
    const options = course.pages[page].steps.map((step) => element("option", { value: step.name }, step.title));
    return element("optgroup", { label: course.pages[page].title }, options);
  });
  const menu = element("select.field", { ariaLabel: "A step or a challenge" }, groups);
  const add = explained(() => addSlide(shell, menu.value).then(() => redraw()));
  // A step has to be run to spell it out, and quick presses keep their order.
  return element(".options", menu, slowButton("Add it as a slide", add));
}

/** @type {(shell: Shell, redraw: Redraw) => HTMLElement[]} */
function heading(shell, redraw) {
  const { title, homework } = draft.read();
  const setHomework = (/** @type {boolean} */ on) => {
    draft.update({ homework: on });
    redraw();
  };
  const facts = { value: title, ariaLabel: "The lecture's title", maxLength: LONGEST.title };
  const titleBox = element("input.field.lecture-title", {
    ...facts,
    oninput: ({ target }) => draft.update({ title: target.value }),
  });
  const offer = () => ({ lecture: JSON.parse(toJson(draft.read())), file: draftName() });
  return [
    element(".options", titleBox, toggle("Homework", homework, setHomework)),
    element("p.small", { hidden: !homework }, `${RULE} Students see your own notes before they guess.`),
    element(
      ".options",
      primary(homework ? "Try it as a student" : "Give it", () => explained(give)(shell)),
      button("Get the link", explained(showLink)),
      button("Save the file", explained(saveLecture)),
      offlineButton(shell, offer),
      homework && scormButton(shell, offer),
    ),
  ];
}

/** @type {(node: HTMLElement, ours: LectureFile[], shell: Shell) => void} */
export default function draw(node, ours, shell) {
  const body = element(".classroom");
  /** @type {Redraw} */
  const redraw = (focus) => {
    fill(body, draft.read().slides.length > 0 && heading(shell, redraw), slideRows(shell, redraw));
    if (focus) part(body, `[aria-label="${focus}"]`).focus();
  };
  const start = (/** @type {Partial<LectureFile>} */ lecture) => replaceDraft(lecture, redraw);
  const page = element(
    ".classroom.editor",
    blockedNotice(draft, "Save the file before you leave."),
    body,
    stepMenu(shell, redraw),
    element("h3", "Start from"),
    element(
      ".options",
      ours.map((lecture) => button(lecture.title, () => start(lecture))),
      filePicker("A lecture's file", async (file) => start(await fromFile(file))),
      button("Nothing", () => start({})),
    ),
    element(
      "p.small",
      "Your lecture is kept in this browser alone, and a browser may clear its storage. Save the file to keep it safe.",
    ),
  );
  fill(node, page);
  redraw();
  // Slides may be added from another tab.
  window.onstorage = ({ key }) => void (key === draft.key && redraw());
}
