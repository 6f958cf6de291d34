// All that the page knows, and how each event changes it. Nothing here touches the document or the network.

import { addressOf, addressOfStep, changed, following, keyOf, parse } from "./address.js";
import { course, isOnPath, isPage, isSideTrip, pageOf, stepOf } from "./course.js";

/** @import { Address, Changes, Lecture, Params, Position, Progress, Scene } from "./types.js" */

/**
 * @typedef {object} State
 * @property {Address} address
 * @property {Address} opened As it was before any move.
 * @property {Params} drag A slider's value during its drag, before the address has it.
 * @property {Changes} overrides What the visitor chose on this step. A value that these data cannot take comes back
 *   with other data.
 * @property {{ scene: Scene, address: Address, early: boolean } | null} shown
 * @property {Lecture | null} lecture The last one that was unpacked.
 * @property {boolean} usesTable Whether other steps open on the visitor's own table.
 * @property {boolean} pending Whether the address's finished scene has yet to come.
 * @property {Progress | null} progress
 * @property {string} notice
 * @property {string} failure Why the scene did not come.
 */

/** @type {State} */
export const INITIAL = {
  address: addressOf(""),
  opened: addressOf(""),
  drag: {},
  overrides: {},
  shown: null,
  lecture: null,
  usesTable: false,
  pending: true,
  progress: null,
  notice: "",
  failure: "",
};

/** What should be on show. @param {State} state */
export const wanted = ({ address, drag }) => changed(address, drag);

/** @param {State} state */
export const isDragging = ({ drag }) => Object.keys(drag).length > 0;

/** @param {State} state */
export const hasMoved = ({ overrides, drag }) => Object.keys({ ...overrides, ...drag }).length > 0;

/** Whether a challenge came solved, with no move of the visitor's. @param {State} state */
export const isSolvedByLink = (state) => Boolean(state.shown?.scene.solved) && !hasMoved(state);

/** @param {State} state */
const isShown = (state) => state.shown !== null && keyOf(state.shown.address) === keyOf(wanted(state));

/** Whether the picture is that of the wanted settings. An early scene may have none yet. @param {State} state */
export const isCurrent = (state) => isShown(state) && !(state.shown?.early && !state.shown.scene.pictures.length);

/** Whether the address is that of another step than the one on show. @param {State} state */
export const isLeaving = ({ address, shown }) => stepOf(address) !== shown?.scene.step;

/** @param {State} state */
export const isBusy = (state) => !state.failure && (state.pending || !isCurrent(state));

/** The address of what is on show, which lags behind while another scene is on its way. @param {State} state */
export const shownAddress = (state) => (isShown(state) ? state.address : (state.shown ?? state).address);

/**
 * Where an address is in its lecture, if it has one and its step belongs there.
 * @type {(state: State, address: Address) => Position | null}
 */
export function positionOf({ lecture, drag }, address) {
  const { frame, page } = address;
  if (!lecture || lecture.packed !== frame.lecture) return null;
  const [slide, moved] = [
    lecture.slides[Number(frame.slide) - 1],
    Boolean(frame.moved) || Object.keys(drag).length > 0,
  ];
  if (slide && stepOf(parse(slide.link)) === stepOf(address)) {
    return { lecture, slide, number: Number(frame.slide), moved };
  }
  return page === "course" ? { lecture, number: 0 } : null;
}

/**
 * A step as the course opens it. Only Present follows, and the visitor's table while that is on.
 * A side trip is told where it was taken from.
 * @type {(state: State, name: string, more?: Changes) => Address}
 */
export function starting({ address, usesTable }, name, more) {
  const [dataset, covered] = [usesTable ? "upload" : null, course.steps[name].guided ? "true" : null];
  const from = isSideTrip(name) ? [stepOf(address), address.frame.from].find(isOnPath) : null;
  return addressOfStep(name, { dataset, ...following(address.frame), covered, from, ...more });
}

/**
 * Where a link to a step leads. The tabs of one forest hand their settings on, and any other step starts afresh.
 * @type {typeof starting}
 */
export function opening(state, name, more) {
  const { page, settings } = wanted(state);
  const { view: _, ...shared } = settings;
  const isTab = pageOf(name) === page && course.pages[page].sharesSettings;
  return starting(state, name, isTab ? { ...shared, ...more } : more);
}

/** @type {(state: State, address: Address) => State} */
const requested = (state, address) => ({
  ...state,
  address,
  drag: {},
  pending: true,
  progress: null,
  notice: "",
  failure: "",
});

/** A link was followed, or Back. @type {(state: State, address: Address) => State} */
export function navigated(state, address) {
  const { view } = address.settings;
  const isLost = !isPage(address.page) || (view && !(`${address.page}/${view}` in course.steps));
  const known = isLost ? { ...address, page: isPage(address.page) ? address.page : "", settings: {} } : address;
  // A bare address opens the course, and is covered like any step on it.
  const isCovered = !Object.keys(known.settings).length && course.steps[stepOf(known)].guided;
  return {
    ...requested(state, { ...known, frame: isCovered ? { covered: "true", ...known.frame } : known.frame }),
    opened: known,
    overrides: {},
    notice: isLost ? "This link names a step that Forest Lab does not have, so this is the first one." : "",
  };
}

/** Only how the scene is shown has changed. @type {(state: State, frame: Changes) => State} */
export const reframed = (state, frame) => ({ ...state, address: changed(state.address, frame) });

/** @type {(state: State, key: string, value: number) => State} */
export const dragged = (state, key, value) => (isLeaving(state) ? state : { ...state, drag: { [key]: String(value) } });

/** A control was set. @type {(state: State, changes: Changes) => State} */
export function moved(state, changes) {
  if (!state.shown || isLeaving(state)) return state;
  const { step, followsData } = state.shown.scene;
  const lapsed = "dataset" in changes ? Object.fromEntries(followsData.map((key) => [key, null])) : {};
  const overrides = { ...state.overrides, ...lapsed, ...changes };
  const inLecture = positionOf(state, state.address) && "true";
  return {
    ...requested(state, changed(state.address, { view: step.split("/")[1], ...overrides, moved: inLecture })),
    overrides,
    usesTable: "dataset" in changes ? changes.dataset === "upload" : state.usesTable,
  };
}

/** @type {(state: State, usesTable: boolean) => State} */
export const switchedTable = (state, usesTable) => ({ ...state, usesTable });

/** Ask for the same address again. @param {State} state */
export const reloaded = (state) => requested(state, state.address);

/** @type {(state: State, progress: Progress, early?: Scene | null) => State} */
export function progressed(state, progress, early) {
  const isShowable = early && !isDragging(state);
  return {
    ...state,
    progress,
    shown: isShowable ? { scene: early, address: state.address, early: true } : state.shown,
  };
}

/** The address's scene has come, and spells the address out. @type {(state: State, scene: Scene) => State} */
export function received(state, scene) {
  const address = addressOfStep(scene.step, { ...scene.link, ...state.address.frame });
  const shown = isDragging(state) ? state.shown : { scene, address, early: false };
  return { ...state, address, shown, usesTable: state.usesTable || scene.usesTable, pending: false, progress: null };
}

/** The scene under a drag is at hand. @type {(state: State, scene: Scene) => State} */
export const previewed = (state, scene) => ({
  ...state,
  shown: { scene, address: wanted(state), early: Boolean(scene.isDraft) },
});

/** @type {(state: State, failure: string) => State} */
export const failed = (state, failure) => ({ ...state, failure, pending: false, progress: null });
