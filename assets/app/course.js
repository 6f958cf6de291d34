// The outline that wire.py sends: pages, their steps, and the core path through them.

/** @import { Address, Outline, Step } from "./types.js" */

/** It is set once, before anything is drawn. @type {Outline & { steps: Record<string, Step> }} */
export const course = { pages: {}, menus: {}, path: [], steps: {} };

/** @param {Outline} outline */
export function setOutline(outline) {
  const steps = Object.values(outline.pages).flatMap((page) => page.steps);
  Object.assign(course, outline, { steps: Object.fromEntries(steps.map((step) => [step.name, step])) });
}

/** @param {string} page */
export const isPage = (page) => Object.hasOwn(course.pages, page);
/** @param {string} name */
export const pageOf = (name) => name.split("/")[0];
/** @param {string} page */
export const firstStep = (page) => course.pages[page].steps[0].name;
/** @param {string} page */
export const coreSteps = (page) => course.path.filter((name) => pageOf(name) === page);
export const lessons = () => [...new Set(course.path.map(pageOf))];

/** The lesson whose closing questions follow this step, or "". @param {string} name */
export const questionsAfter = (name) => (coreSteps(pageOf(name)).at(-1) === name ? pageOf(name) : "");

/** The step that an address shows. @param {Address} address */
export function stepOf({ page, settings }) {
  const name = `${page}/${settings.view}`;
  return name in course.steps ? name : firstStep(page);
}

/**
 * The steps before and after this one. From "Go deeper", both ways lead back onto the path.
 * @type {(name: string) => { previous?: string, next?: string }}
 */
export function neighbours(name) {
  const { path, pages } = course;
  const page = pageOf(name);
  if (page === "") return { next: path[0] };
  const lastCore = coreSteps(page).at(-1);
  if (!lastCore) {
    const names = pages[page].steps.map((step) => step.name);
    return { previous: names[names.indexOf(name) - 1], next: names[names.indexOf(name) + 1] };
  }
  const place = path.indexOf(path.includes(name) ? name : lastCore);
  return {
    previous: path.includes(name) ? (path[place - 1] ?? firstStep("")) : lastCore,
    next: path[place + 1] ?? firstStep("challenges"),
  };
}
