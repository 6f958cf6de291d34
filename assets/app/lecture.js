// Walking the lecture in the address: `lecture` holds all of it, and `slide` is the place in it.

import { addressOf, following, parse } from "./address.js";
import { record } from "./storage.js";

/** @import { Address, Changes, LearnerRecord, Lecture, Position, Scene, Work } from "./types.js" */

/** @param {string} name */
const plainName = (name) => name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
/** @type {(a: Work, b: Work) => boolean} */
export const isSameWork = (a, b) => a.lecture === b.lecture && plainName(a.name) === plainName(b.name);

/** 32-bit FNV-1a. It must never change: students' seeds and stored marks depend on it. @param {string} text */
export function hashOf(text) {
  const bytes = new TextEncoder().encode(text);
  return String(bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 2166136261) >>> 0);
}

/**
 * Students may share a computer. The last to give their name is the one at work.
 * @type {(lecture: Lecture, content?: LearnerRecord) => Work | undefined}
 */
export const workOn = ({ packed, homework }, content) =>
  homework ? (content ?? record.read()).homework.findLast((work) => work.lecture === packed) : undefined;

/** A student's name decides it. An offline file holds only the slides' own seeds. @param {Lecture} lecture */
export function ownSeed(lecture) {
  const work = !lecture.offline && workOn(lecture);
  return work ? hashOf(plainName(work.name)) : undefined;
}

/**
 * Where a slide's marks stand. An offline lecture keeps them with the course's, under each slide's own key.
 * @type {(lecture: Lecture, number: number) => string}
 */
export const slideKey = ({ slides, offline, homework }, number) =>
  (offline && !homework && slides[number - 1]?.key) || String(number);

/**
 * Before the first slide and after the last comes the title page.
 * @type {(from: Address, lecture: Lecture, number: number, more?: Changes) => Address}
 */
export function slideAddress(from, lecture, number, more) {
  const [slide, work] = [lecture.slides[number - 1], workOn(lecture)];
  const shared = { ...following(from.frame), ...more, lecture: lecture.packed };
  if (!slide || (lecture.homework && !work)) return addressOf("course", shared);
  const { page, settings, frame } = parse(slide.link);
  const [seed, covered] = [ownSeed(lecture) ?? settings.seed, frame.covered === "true" || null];
  return addressOf(page, { ...settings, seed, covered, slide: number, ...shared });
}

/** @type {(from: Address, position: Position, way: "previous" | "next") => Address | null} */
export function neighbourOf(from, { lecture, number }, way) {
  const to = number + (way === "next" ? 1 : -1);
  const isStuck = to < 0 || (lecture.homework && !workOn(lecture));
  return isStuck ? null : slideAddress(from, lecture, to);
}

/**
 * On a slide or in an embedded figure, a scene's own settings are the teacher's, and not its step's.
 * @type {(scene: Scene, onPreset: boolean) => Scene}
 */
export const asSetUp = (scene, onPreset) => ({ ...scene, onPreset, changed: onPreset ? [] : ["settings"] });

/** @type {(scene: Scene, position: Position, isSolved: boolean) => Scene} */
export function asSlide(scene, { lecture, slide, moved }, isSolved) {
  if (!slide) {
    return {
      ...scene,
      question: "",
      lead: "",
      notes: "",
      pictures: [{ kind: "panel", module: "classroom/title_page", data: lecture }],
    };
  }
  const [work, seed] = [workOn(lecture), ownSeed(lecture)];
  const onOwnSeed = !seed || [undefined, seed].includes(scene.link.seed);
  const widgets = scene.widgets.filter(({ key }) => !work || key !== "seed");
  const shown = { ...asSetUp(scene, onOwnSeed && !moved), widgets, solved: scene.solved && onOwnSeed };
  // Until it is solved, a challenge keeps only its hint.
  const hidesSolution = work && scene.solved !== null && !isSolved;
  return hidesSolution
    ? { ...shown, buttons: scene.buttons.filter(({ key }) => key !== "solve"), asides: scene.asides.slice(0, 1) }
    : shown;
}
