// Above the stage: the menus, the tools, and this page's steps.

import { addressOf } from "./address.js";
import { coreSteps, course, firstStep, isOnPath, pageOf, partNumber } from "./course.js";
import { element, part, toggle } from "./dom.js";
import { openGlossary } from "./glossary.js";
import { slideAddress } from "./lecture.js";
import { standing } from "./marks.js";
import { shownAddress } from "./state.js";

/** @import { Child } from "./dom.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Address, Position, Sheet, Step } from "./types.js" */

/** @type {(shell: Shell, address: Address, selector: string, ...children: Child[]) => HTMLElement} */
export const link = ({ router }, address, selector, ...children) =>
  element(`a${selector}`, { href: router.href(address) }, children);

/** @type {(shell: Shell, name: string, selector: string, ...children: Child[]) => HTMLElement} */
export const stepLink = (shell, name, selector, ...children) =>
  element(`a${selector}`, { href: shell.router.href(shell.opening(name)), "data-step": name }, children);

/** @type {(isHere: boolean, title: string, links: Child) => HTMLElement} */
const menu = (isHere, title, links) =>
  element(
    `details.dropdown${isHere ? ".here" : ""}`,
    { name: "menu" },
    element("summary", title),
    element(".items", links),
  );

/**
 * A menu that floats over the page closes on Escape, on a choice, and when a click or the focus goes elsewhere.
 * @param {HTMLElement} page
 */
export function closeMenusIn(page) {
  /** @param {Event} event */
  function close(event) {
    const isEscape = event instanceof KeyboardEvent && event.key === "Escape";
    if (event.type === "keydown" && !isEscape) return;
    for (const panel of page.querySelectorAll("[open] > :is(.items, .rest)")) {
      const menu = /** @type {HTMLDetailsElement} */ (panel.parentElement);
      const isInside = event.composedPath().includes(menu);
      const isChoice = event.type === "click" && event.target instanceof HTMLAnchorElement;
      if (getComputedStyle(panel).position !== "absolute" || (isInside && !isEscape && !isChoice)) continue;
      if (isInside) part(menu, "summary").focus();
      menu.open = false;
    }
  }
  for (const type of ["click", "focusin", "keydown"]) page.addEventListener(type, close);
}

/** @type {(node: HTMLElement, isCurrent: boolean) => HTMLElement} */
const current = (node, isCurrent) => Object.assign(node, { ariaCurrent: isCurrent ? "page" : null });

/** @param {Shell} shell */
export function presentToggle(shell) {
  const isOn = shell.state.address.frame.present === "true";
  return toggle("Present", isOn, (on) => shell.reframe({ present: on || null }), ".st-key-present");
}

/** @type {(shell: Shell, hasTable: boolean, share: () => void) => Child} */
export function topBar(shell, hasTable, share) {
  const { page: here, frame } = shownAddress(shell.state);
  const { usesTable } = shell.state;
  const pageLink = (/** @type {string} */ page) =>
    current(stepLink(shell, firstStep(page), "", course.pages[page].title), page === here);
  const menus = Object.entries(course.menus).map(([title, pages]) =>
    menu(pages.includes(here), title, pages.map(pageLink)),
  );
  return [
    link(
      shell,
      addressOf("", { present: frame.present }),
      ".brand",
      element("span.logo"),
      element("span", "Forest Lab"),
    ),
    element("nav.menus", { ariaLabel: "Pages" }, menus),
    element(
      ".tools",
      (hasTable || usesTable) && toggle("Your table", usesTable, (on) => shell.useTable(on), ".st-key-own_table"),
      element("button.tool", { onclick: openGlossary }, "Words"),
      element("button.tool.st-key-share", { onclick: share }, "Share"),
      presentToggle(shell),
    ),
  ];
}

/**
 * On the path, the part's steps are tabs. The lesson's side trips wait under "Go deeper".
 * @type {(shell: Shell, name: string, sheet: Sheet) => Child}
 */
export function stepTabs(shell, name, sheet) {
  const { title, steps } = course.pages[pageOf(name)];
  const isLesson = coreSteps(pageOf(name)).length > 0;
  const tab = (/** @type {Step} */ step) => {
    const isSolved = !isLesson && standing(sheet, step.name) === "right";
    return current(stepLink(shell, step.name, isSolved ? ".solved" : "", step.title), step.name === name);
  };
  const deeper = steps.filter((step) => isLesson && !isOnPath(step.name));
  const open = deeper.find((step) => step.name === name);
  const part = course.parts[partNumber(name) - 1];
  const beside = part?.steps.map((each) => course.steps[each]) ?? steps.filter((step) => !deeper.includes(step));
  const tabs = steps.length > 1 && beside.map(tab);
  const more =
    deeper.length > 0 && menu(Boolean(open), open ? `Go deeper: ${open.title}` : "Go deeper", deeper.map(tab));
  const heading = part ? `${partNumber(name)} · ${part.title}` : title;
  return [element("h1", heading), element("nav.tabs.st-key-view", { ariaLabel: "Steps" }, tabs, more)];
}

export const fillScreen = () => document.fullscreenEnabled && document.documentElement.requestFullscreen();

/**
 * In a lecture, the slide's title and note take the place of the tabs. An audience sees no note unasked.
 * @type {(shell: Shell, position: Position) => Child}
 */
export function slideHeading(shell, { lecture, slide }) {
  const { address } = shell.state;
  const isPresent = address.frame.present === "true";
  const open = !isPresent && (lecture.homework || !lecture.offline);
  const title = slide && !lecture.offline && link(shell, slideAddress(address, lecture, 0), "", lecture.title);
  return [
    title ? element("h1", title) : element("h1.unseen", lecture.title),
    slide && [
      element("strong.slide-title", slide.title),
      isPresent && document.fullscreenEnabled && element("button.link.fill", { onclick: fillScreen }, "Full screen"),
      slide.note &&
        element("details.slide-note", { open }, element("summary", { hidden: open }, "Note"), element("p", slide.note)),
    ],
  ];
}
